// The .mjs scripts run in a fresh clone, so they import nothing but Node's own modules until `install` has run.
import { spawnSync } from "node:child_process";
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
  if (succeeds(program, args, options)) return;
  console.error(`\nFailed: ${[program, ...args].join(" ")}`);
  process.exit(2);
}
