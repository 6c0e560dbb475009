import { createHook } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DBOS } from "@dbos-inc/dbos-sdk";

/**
 * Keeps the id of the workflow whose code is executing in the first line of a file, and gives its path. A process that
 * spins or runs out of memory can say nothing more, so this is how the supervisor tells the cause from the bystanders.
 */
export function traceWorkflows(): string {
  const file = join(tmpdir(), `control-center-worker-${randomUUID()}`);
  const descriptor = openSync(file, "wx", 0o600);
  let written = "";
  let willClear = false;

  function write(id: string): void {
    if (id === written) return;
    written = id;
    try {
      writeSync(descriptor, `${id}\n`, 0);
    } catch {
      // An error in a hook ends the process, and a full disk should cost only the blame.
    }
  }
  function clear(): void {
    willClear = false;
    write("");
  }
  function before(): void {
    write(DBOS.workflowID ?? "");
    if (written === "" || willClear) return;
    // A worker that is killed while it waits blames nobody.
    willClear = true;
    setImmediate(clear);
  }
  createHook({ before }).enable();
  // Nor does one that leaves by itself, as when the database is away, unless a workflow's error made it.
  let crashed = false;
  process.once("uncaughtExceptionMonitor", () => {
    write(DBOS.workflowID ?? "");
    crashed = written !== "";
  });
  process.once("exit", () => crashed || rmSync(file, { force: true }));
  return file;
}
