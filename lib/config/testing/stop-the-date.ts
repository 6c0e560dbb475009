import { onTestFinished, vi } from "vitest";

/** For a test of a daily limit, which midnight would renew halfway through. Timers run as usual. */
export function stopTheDate() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
}
