import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { logger } from "@/lib/config/logger";
import { db } from "@/lib/db/client";
import { declareTickets, takeSeats } from "@/lib/db/model-requests";
import type { Model, ModelReply } from "@/lib/ports/model";
import { ProviderQueue } from "./provider-queue";

const patiently = { timeout: 30_000, interval: 10 };

/** A provider of its own, which answers a request when the test says so. */
function providerWith(limit: number) {
  const provider = randomUUID();
  const open: { job: string; answer(): void }[] = [];
  const stop = new AbortController();
  const modelOf = (job: string): Model => ({
    name: "model",
    complete: () => new Promise((resolve) => open.push({ job, answer: () => resolve({} as ModelReply) })),
  });
  return {
    provider,
    stop,
    jobs: () => open.map(({ job }) => job),
    answerOldest: () => open.shift()?.answer(),
    rows: () => db().modelRequest.count({ where: { provider } }),
    process() {
      const queue = new ProviderQueue(provider, limit);
      return (workspaceId: string, job: string, model = modelOf(job)) =>
        queue
          .admit(model, { workspaceId, job })
          .complete({ messages: [], tools: [], signal: AbortSignal.any([stop.signal]) });
    },
  };
}

test("processes that race for the seats never pass the limit together, and every request is served", async () => {
  const site = providerWith(3);
  let [atOnce, most, served] = [0, 0, 0];
  const model: Model = {
    name: "model",
    async complete() {
      most = Math.max(most, ++atOnce);
      await db().$executeRaw`SELECT 1`;
      await setImmediate();
      atOnce--;
      if (++served % 4 === 0) throw new Error("A failure frees the seat too.");
      return {} as ModelReply;
    },
  };
  const processes = [site.process(), site.process(), site.process()];
  await Promise.allSettled(processes.flatMap((ask) => [..."abcdefgh"].map((job) => ask("team", job, model))));

  expect(served).toBe(24);
  expect(most).toBeLessThanOrEqual(3);
  await expect.poll(site.rows, patiently).toBe(0);
});

test("a freed seat goes to the workspace with the fewest, then to the job with the fewest, on any process", async () => {
  const site = providerWith(3);
  const [here, there] = [site.process(), site.process()];
  const requests = Array.from({ length: 7 }, () => here("team", "huge"));
  await expect.poll(site.jobs, patiently).toEqual(["huge", "huge", "huge"]);
  requests.push(there("team", "small"), there("other team", "theirs"));
  await expect.poll(site.rows, patiently).toBe(9);

  site.answerOldest();
  await expect.poll(site.jobs, patiently).toEqual(["huge", "huge", "theirs"]);
  site.answerOldest();
  await expect.poll(site.jobs, patiently).toEqual(["huge", "theirs", "small"]);

  site.stop.abort(new Error("Cancelled"));
  while (site.jobs().length > 0) site.answerOldest();
  const ends = await Promise.allSettled(requests);
  expect(ends.filter(({ status }) => status === "rejected")).toHaveLength(4);
  await expect.poll(site.rows, patiently).toBe(0);
});

test("a process that falls silent loses its seat and its turn", async () => {
  const site = providerWith(1);
  const dead = { provider: site.provider, holder: "dead" };
  await declareTickets(
    dead,
    ["seated", "waiting"].map((id) => ({ id, workspaceId: "team", job: id })),
  );
  expect(await takeSeats(dead, 1)).toEqual(new Set(["seated"]));
  await db().modelRequest.updateMany({ where: dead, data: { seenAt: new Date(0) } });

  const request = site.process()("team", "alive");
  await expect.poll(site.jobs, patiently).toEqual(["alive"]);
  site.answerOldest();
  await request;
});

test("a line that keeps failing is warned of, and serves its requests when it works again", async () => {
  const warn = vi.spyOn(logger, "warn").mockReturnValue();
  const site = providerWith(1);
  const mend = () => db().$executeRaw`ALTER TABLE "ModelRequest" DROP CONSTRAINT IF EXISTS broken`;
  await db().$executeRaw`ALTER TABLE "ModelRequest" ADD CONSTRAINT broken CHECK (job <> 'refused')`;
  onTestFinished(async () => void (await mend()));

  const request = site.process()("team", "refused");
  await expect.poll(() => warn.mock.calls.length, patiently).toBeGreaterThan(0);
  await mend();
  await expect.poll(site.jobs, patiently).toEqual(["refused"]);
  site.answerOldest();
  await request;
  expect(warn.mock.calls).toEqual([
    [expect.objectContaining({ provider: site.provider }), "Requests cannot get their turn at a model"],
  ]);
});
