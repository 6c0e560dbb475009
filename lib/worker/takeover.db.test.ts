import { fork } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/db/client";
import { withConnection } from "@/lib/db/connect";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import { databaseUrl } from "@/lib/db/url";
import { takeOverFromDeadWorkers } from "./takeover";

const patiently = { timeout: 40_000 };
const workflows = () => db().$queryRaw`SELECT status FROM dbos.workflow_status`;

function launch(...args: string[]) {
  const execArgv = ["--no-deprecation", "--import", "./scripts/from-source.mjs"];
  const child = fork("lib/worker/testing/two-step-worker.ts", args, { execArgv });
  const steps: unknown[] = [];
  child.on("message", (step) => steps.push(step));
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, steps };
}

test("a live worker keeps its workflow; after kill -9 the next finishes it and repeats no finished step", async () => {
  await enqueueWorkflow(db(), { name: "two-steps", id: "run", queue: "reviews", input: { second: "second" } });
  const doomed = launch("hang");
  await expect.poll(() => doomed.steps, patiently).toEqual(["first", "second"]);

  await withConnection(databaseUrl(), (connection) => takeOverFromDeadWorkers(connection, "another worker"));
  expect(await workflows()).toEqual([{ status: "PENDING" }]);

  doomed.child.kill("SIGKILL");
  const heir = launch();
  await expect.poll(workflows, patiently).toEqual([{ status: "SUCCESS" }]);
  expect(heir.steps).toEqual(["second"]);
});
