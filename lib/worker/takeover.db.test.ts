import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { withConnection } from "@/lib/db/connect";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import { databaseUrl } from "@/lib/db/url";
import { takeOverFromDeadWorkers } from "./takeover";
import { launchWorker } from "./testing/launch-worker";

const patiently = { timeout: 40_000 };
const workflows = () => db().$queryRaw`SELECT status FROM dbos.workflow_status`;

test("a live worker keeps its workflow; after kill -9 the next finishes it and repeats no finished step", async () => {
  await enqueueWorkflow(db(), {
    name: "two-steps",
    id: "run",
    queue: "reviews",
    workspaceId: "team",
    input: { second: "second" },
  });
  const doomed = launchWorker("hang");
  await expect.poll(() => doomed.steps, patiently).toEqual(["first", "second"]);

  await withConnection(databaseUrl(), (connection) => takeOverFromDeadWorkers(connection, "another worker"));
  expect(await workflows()).toEqual([{ status: "PENDING" }]);

  doomed.child.kill("SIGKILL");
  const heir = launchWorker();
  await expect.poll(workflows, patiently).toEqual([{ status: "SUCCESS" }]);
  expect(heir.steps).toEqual(["second"]);
});
