import { beforeEach, expect, test, vi } from "vitest";
import { CATCH_UP_MS, unlessRepeated } from "./repeats";

beforeEach(() => {
  vi.useFakeTimers();
});

test("a repeat shares the answer while it is awaited and just after, and is a new act later", async () => {
  let count = 0;
  const press = () => unlessRepeated("start", { id: 1 }, async () => ++count);
  expect(await Promise.all([press(), press()])).toEqual([1, 1]);
  expect(await press()).toBe(1);
  await vi.advanceTimersByTimeAsync(CATCH_UP_MS);
  expect(await press()).toBe(2);
});

test("on, off and on again are three acts, however quick", () => {
  const send = vi.fn(async () => null);
  for (const on of [true, false, true]) void unlessRepeated("switch", { on }, send);
  for (const sender of ["add", "remove", "add"]) void unlessRepeated(sender, {}, send);
  expect(send).toHaveBeenCalledTimes(6);
});

test("what failed can be tried again at once", async () => {
  await expect(unlessRepeated("save", {}, () => Promise.reject(new Error("no")))).rejects.toThrow("no");
  expect(await unlessRepeated("save", {}, async () => "saved")).toBe("saved");
});
