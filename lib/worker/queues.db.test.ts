import { expect, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import { launchWorker } from "./testing/launch-worker";

const patiently = { timeout: 60_000 };
const enqueue = (workspaceId: string, id: string) =>
  enqueueWorkflow(db(), { name: "two-steps", id, queue: "reviews", workspaceId, input: { second: id } });

test("a workspace's limit holds across workers, and others pass its backlog", async () => {
  vi.stubEnv("CONTROL_CENTER_WORKSPACE_REVIEWS", "2");
  vi.stubEnv("CONTROL_CENTER_WORKER_REVIEWS", "3");
  for (const id of ["busy 1", "busy 2", "busy 3", "busy 4"]) await enqueue("busy", id);
  await enqueue("quiet", "quiet 1");

  const workers = [launchWorker("hang"), launchWorker("hang")];
  const running = () => workers.flatMap(({ steps }) => steps.filter((step) => step !== "first")).sort();
  await expect.poll(running, patiently).toEqual(["busy 1", "busy 2", "quiet 1"]);

  await enqueue("quiet", "quiet 2");
  await expect.poll(running, patiently).toEqual(["busy 1", "busy 2", "quiet 1", "quiet 2"]);
});
