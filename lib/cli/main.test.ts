import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";

test("a reader that leaves early costs neither the exit code nor a stack trace", async () => {
  const child = spawn(process.execPath, ["--import", "./scripts/from-source.mjs", "lib/cli/main.ts", "--help"]);
  child.stdout.destroy();
  const [complaints, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect(complaints).not.toContain("EPIPE");
  expect(code).toBe(0);
});
