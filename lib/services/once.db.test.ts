import { expect, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { once } from "./once";

const newSecret = () => vi.fn(async () => ({ secret: crypto.randomUUID() }));

test("a request that arrives together with its copies, and again later, is done once and answered alike", async () => {
  const work = newSecret();
  const answers = await Promise.all([1, 2, 3].map(() => once(["ann", "together"], work)));
  answers.push(await once(["ann", "together"], work));
  expect(work).toHaveBeenCalledOnce();
  expect(new Set(answers.map(({ secret }) => secret)).size).toBe(1);
  expect(JSON.stringify(await db().verification.findMany())).not.toContain(answers[0].secret);
});

test("another id, or another person with the same id, is another request", async () => {
  const work = newSecret();
  for (const request of [
    ["ann", 1],
    ["ann", 2],
    ["bo", 1],
  ])
    await once(request, work);
  expect(work).toHaveBeenCalledTimes(3);
});

test("work that threw is tried again", async () => {
  await expect(once(["throws"], () => Promise.reject(new Error("away")))).rejects.toThrow("away");
  expect(await once(["throws"], async () => ({ done: true }))).toEqual({ done: true });
});

test("an old answer is forgotten", async () => {
  const work = newSecret();
  await once(["old"], work);
  await db().verification.updateMany({ data: { expiresAt: new Date(0) } });
  await once(["old"], work);
  expect(work).toHaveBeenCalledTimes(2);
  expect(await db().verification.count()).toBe(1);
});
