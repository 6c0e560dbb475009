import { expect, test } from "vitest";
import { db } from "./client";
import { enqueueWorkflow } from "./enqueue-workflow";

const request = (id: string) => ({
  name: "example",
  id,
  queue: "reviews" as const,
  workspaceId: "team",
  input: { text: "it's" },
});
const rowsOf = (id: string) =>
  db().$queryRaw`SELECT status, queue_name FROM dbos.workflow_status WHERE workflow_uuid = ${id}`;

test("one id is enqueued once", async () => {
  await enqueueWorkflow(db(), request("twice"));
  await enqueueWorkflow(db(), request("twice"));
  expect(await rowsOf("twice")).toEqual([{ status: "ENQUEUED", queue_name: "reviews" }]);
});

test("a transaction that rolls back enqueues nothing", async () => {
  const transaction = db().$transaction(async (tx) => {
    await enqueueWorkflow(tx, request("undone"));
    throw new Error("rolled back");
  });
  await expect(transaction).rejects.toThrow("rolled back");
  expect(await rowsOf("undone")).toEqual([]);
});
