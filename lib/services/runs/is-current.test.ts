import { expect, test } from "vitest";
import { untilStopped } from "./is-current";

test("work that throws takes its other agents with it, so that none runs beside the next try", async () => {
  let others: AbortSignal | undefined;
  const work = async (signal: AbortSignal) => {
    others = signal;
    throw new Error("The database is away.");
  };
  await expect(untilStopped(async () => true, work)).rejects.toThrow("The database is away.");
  expect(others?.aborted).toBe(true);
});
