// Opens the inbox and a review in turn until it is told to stop, and then sends how long each took.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { signInClient } from "./api-client";
import type { Visit } from "./visitor";

const BETWEEN_PAGES_MS = 250;

const [{ signInLink, workspaceSlug, pulls }] = (await once(process, "message")) as [Visit];
const client = await signInClient(signInLink, workspaceSlug);
const pages = pulls.flatMap((address) => [
  (): Promise<unknown> => client.html(""),
  async (): Promise<unknown> => {
    await client.html(`/pr/${address.owner}/${address.repo}/${address.number}/review`);
    return client.query("getReview", address);
  },
]);
for (const load of pages.slice(0, 10)) await load();

const stopped = new AbortController();
process.once("message", () => stopped.abort()).once("disconnect", () => process.exit());
process.send?.("ready");

const pageMs: number[] = [];
while (!stopped.signal.aborted) {
  const start = performance.now();
  await pages[pageMs.length % pages.length]?.();
  pageMs.push(performance.now() - start);
  await sleep(BETWEEN_PAGES_MS);
}
process.send?.(pageMs);
