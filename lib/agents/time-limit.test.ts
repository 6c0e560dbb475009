import { expect, onTestFinished, test, vi } from "vitest";
import { TimeLimit } from "./time-limit";

test("time in line for the model does not count", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const time = new TimeLimit(10);
  vi.advanceTimersByTime(6_000);

  const queued = time.pauseDuring(new Promise((resolve) => setTimeout(resolve, 60_000)));
  vi.advanceTimersByTime(60_000);
  await queued;
  vi.advanceTimersByTime(3_999);
  expect(time.signal.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  expect(time.signal.aborted).toBe(true);
});
