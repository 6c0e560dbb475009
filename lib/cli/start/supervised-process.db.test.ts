import { expect, onTestFinished, test, vi } from "vitest";
import { logger } from "@/lib/config/logger";
import { db } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import { forkWorker } from "@/lib/worker/testing/launch-worker";
import { SupervisedProcess } from "./supervised-process";

test("a worker that spins is replaced, and only the workflow that keeps killing workers is ended", async () => {
  const errors = vi.spyOn(logger, "error").mockReturnValue();
  vi.spyOn(logger, "warn").mockReturnValue();
  for (const id of ["bystander", "deadly"])
    await enqueueWorkflow(db(), { name: "two-steps", id, queue: "reviews", workspaceId: id, input: { second: id } });
  const launch = vi.fn(() => forkWorker("supervised"));
  const worker = new SupervisedProcess("worker", launch, 6);
  onTestFinished(() => worker.stop());

  await expect
    .poll(() => db().$queryRaw`SELECT status, attributes FROM dbos.workflow_status ORDER BY workflow_uuid`, {
      timeout: 110_000,
      interval: 500,
    })
    .toEqual([
      { status: "SUCCESS", attributes: null },
      { status: "MAX_RECOVERY_ATTEMPTS_EXCEEDED", attributes: { deaths: 2, cause: "crash" } },
    ]);
  expect(errors).toHaveBeenCalledWith(expect.stringContaining("is being replaced"));
  expect(launch).toHaveBeenCalledTimes(3);
}, 120_000);
