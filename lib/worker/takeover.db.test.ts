import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { withConnection } from "@/lib/db/connect";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import { databaseUrl } from "@/lib/db/url";
import { takeOverFromDeadWorkers } from "./takeover";
import { launchWorker } from "./testing/launch-worker";

const patiently = { timeout: 40_000 };
const workflows = () => db().$queryRaw`SELECT status FROM dbos.workflow_status`;
afterEach(() => db().$executeRaw`DELETE FROM dbos.workflow_status`);

const enqueue = (id: string, second = "second") =>
  enqueueWorkflow(db(), {
    name: "two-steps",
    id,
    queue: "reviews",
    workspaceId: "team",
    input: { second },
  });
const takeOver = () =>
  withConnection(databaseUrl(), (connection) => takeOverFromDeadWorkers(connection, "another worker"));

test("a live worker keeps its workflow; after kill -9 the next finishes it and repeats no finished step", async () => {
  await enqueue("killed");
  const doomed = launchWorker("hang");
  await expect.poll(() => doomed.steps, patiently).toEqual(["first", "second"]);

  await takeOver();
  expect(await workflows()).toEqual([{ status: "PENDING" }]);

  doomed.child.kill("SIGKILL");
  await expect.poll(() => takeOver().then(workflows), patiently).toEqual([{ status: "ENQUEUED" }]);
  expect(await db().$queryRaw`SELECT recovery_attempts::int AS n FROM dbos.workflow_status`).toEqual([{ n: 0 }]);
  const heir = launchWorker();
  await expect.poll(workflows, patiently).toEqual([{ status: "SUCCESS" }]);
  expect(heir.steps).toEqual(["second"]);
});

test("a frozen worker loses its workflow and its locks, and on waking exits before it sends anything", async () => {
  vi.stubEnv("CONTROL_CENTER_TAKEOVER_SECONDS", "8");
  const asked: unknown[] = [];
  const model = createServer({ keepAliveTimeout: 0 }, (request, response) =>
    response.end(void asked.push(request.url)),
  );
  await once(model.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void model.close());
  await enqueue("frozen");
  const { child } = launchWorker("freeze", `http://127.0.0.1:${(model.address() as AddressInfo).port}`);
  const [connection] = await once(model, "connection");

  await expect
    .poll(() => takeOver().then(workflows), { ...patiently, interval: 500 })
    .toEqual([{ status: "ENQUEUED" }]);
  await db().$transaction((tx) => tx.$executeRaw`LOCK TABLE "Blob" NOWAIT`);

  child.kill("SIGCONT");
  const [[exitCode]] = await Promise.all([once(child, "exit"), once(connection, "close")]);
  expect({ exitCode, asked }).toEqual({ exitCode: 1, asked: ["/before"] });
});
