import { expect, test, vi } from "vitest";
import { takeTurn } from "./take-turn";

test("a job waits for a free turn, and one that is cancelled meanwhile never starts", async () => {
  vi.stubEnv("CONTROL_CENTER_SANDBOX_CONCURRENCY", "1");
  const [lasting, cancelled] = [new AbortController(), new AbortController()];
  let fail = (_: Error) => {};
  const held = new Promise((_, reject) => (fail = reject));
  const work = vi.fn(async () => "ran");
  const first = takeTurn(() => held, lasting.signal);
  const second = takeTurn(work, cancelled.signal);
  const third = takeTurn(work, lasting.signal);

  cancelled.abort(new Error("cancelled"));
  await expect(second).rejects.toThrow("cancelled");
  expect(work).not.toHaveBeenCalled();
  fail(new Error("failed"));
  await expect(first).rejects.toThrow("failed");
  expect(await third).toBe("ran");
  expect(work).toHaveBeenCalledOnce();
});
