// Runs the Prisma commands that need no native schema engine, so that nothing is ever downloaded.
import { spawnSync } from "node:child_process";

const COMMANDS = ["generate", "validate", "format"];
const args = process.argv.slice(2);

// Prisma only checks that the engine's path exists. With that stand-in, any other command would pass without doing its work.
if (!COMMANDS.includes(args[0])) {
  console.error(`Usage: prisma.mjs ${COMMANDS.join(" | ")}. For migrations, use "npm run migration".`);
  process.exit(2);
}

const { status } = spawnSync(process.execPath, ["node_modules/prisma/build/index.js", ...args], {
  stdio: "inherit",
  env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
});
process.exit(status ?? 1);
