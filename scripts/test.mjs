import { generateClient } from "./build-steps.mjs";
import { run, runTogether } from "./run.mjs";

// Mostly a wait for downloads, and only the tests need them.
const installingTools = runTogether([[process.execPath, "scripts/install-test-tools.mjs"]]);
await generateClient();
await runTogether([
  ["npm", "run", "lint"],
  ["npm", "run", "typecheck"],
  ["npm", "run", "migration", "--", "check"],
]);
await installingTools;
await runTogether([
  ["npm", "run", "test:unit"],
  ["npm", "run", "build"],
]);
run("npm", ["run", "test:e2e"]);
