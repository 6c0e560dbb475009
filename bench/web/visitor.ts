import { fork } from "node:child_process";
import { once } from "node:events";
import { z } from "zod";
import type { Bench } from "@/bench/bench";
import type { PullAddress } from "@/lib/services/pulls/find-pull";

export interface Visit {
  signInLink: string;
  workspaceSlug: string;
  pulls: PullAddress[];
}

/**
 * Starts someone who keeps opening pages, in a process of its own: this one is busy being GitHub and the model, and its
 * delays would count as the app's. Gives the function that stops them, and resolves to the time that each page took.
 */
export async function startVisitor(bench: Bench, visit: Visit): Promise<() => Promise<number[]>> {
  const child = fork(new URL("visitor-process.ts", import.meta.url), { detached: true });
  bench.closeLater({ close: () => child.kill() });
  const exited = once(child, "exit").then(() => Promise.reject(new Error("A page did not load.")));

  async function ask(message: Visit | "stop"): Promise<unknown> {
    child.send(message, () => {});
    const [answer] = await Promise.race([once(child, "message"), exited]);
    return answer;
  }

  await ask(visit);
  return async () => z.array(z.number()).parse(await ask("stop").finally(() => child.kill()));
}
