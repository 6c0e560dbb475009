// The .mjs scripts run in a fresh clone, so they import nothing but Node's own modules until `install` has run.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "..");

const env = {
  ...process.env,
  PATH: [path.join(ROOT, "node_modules", ".bin"), process.env.PATH].join(path.delimiter),
  NEXT_TELEMETRY_DISABLED: "1",
};

/** Runs a program in the checkout. With `aside`, its output goes to stderr and leaves stdout to the caller's own result. */
export function succeeds(program, args, { aside = false } = {}) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, env, stdio: [0, aside ? 2 : 1, 2] });
  if (error) console.error(error.message);
  return status === 0;
}

export function run(program, args, options) {
  if (!succeeds(program, args, options)) fail([program, ...args]);
}

/** For commands that would each leave a core idle. */
export async function runTogether(commands) {
  const exits = commands.map(([program, ...args]) =>
    once(spawn(program, args, { cwd: ROOT, env, stdio: "inherit" }), "exit"),
  );
  const failed = (await Promise.all(exits)).findIndex(([code]) => code !== 0);
  if (failed !== -1) fail(commands[failed]);
}

function fail(command) {
  console.error(`\nFailed: ${command.join(" ")}`);
  process.exit(2);
}
