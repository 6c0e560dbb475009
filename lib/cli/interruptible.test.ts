import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";

async function interruptWork() {
  const args = ["--import", "./scripts/from-source.mjs", "lib/cli/testing/interrupted-work.ts"];
  const child = spawn(process.execPath, args);
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = once(child, "close");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value;
  expect(await nextLine()).toBe("working");
  child.kill("SIGINT");
  expect(await nextLine()).toBe("cleaning up");
  return { child, ended, nextLine };
}

test("Ctrl-C lets the work clean up, and exits with 130", async () => {
  const { child, ended, nextLine } = await interruptWork();
  child.stdin.end();
  expect([await nextLine(), await ended]).toEqual(["clean", [130, null]]);
});

test("a second Ctrl-C ends a clean-up that hangs", async () => {
  const { child, ended, nextLine } = await interruptWork();
  child.kill("SIGINT");
  expect([await nextLine(), await ended]).toEqual([undefined, [130, null]]);
});
