import { DBOS } from "@dbos-inc/dbos-sdk";
import type { z } from "zod";

interface Definition<Job> {
  /** A stored workflow is resumed by its name, and its steps by theirs, so a change to either needs a migration. */
  name: string;
  input: z.ZodType<Job>;
  run(job: Job): Promise<unknown>;
  /** For when DBOS has given up on it: shows its work as failed, unless that has ended meanwhile. */
  fail(job: Job, problem: string): Promise<void>;
}

/** `run` and `fail` take the input as it was enqueued. */
export type Workflow = Omit<Definition<unknown>, "input">;

export function defineWorkflow<Job>({ name, input, run, fail }: Definition<Job>): Workflow {
  return {
    name,
    run: async (job) => run(input.parse(job)),
    fail: async (job, problem) => fail(input.parse(job), problem),
  };
}

/** Calls `advance` with the id until that gives null, and sleeps for as long as it asks. */
export function stepped(advance: (id: string) => Promise<number | null>): (id: string) => Promise<void> {
  return async (id) => {
    for (;;) {
      // A step throws only when the database is away.
      const waitMs = await DBOS.runStep(() => advance(id), { name: "advance", retriesAllowed: true, maxAttempts: 8 });
      if (waitMs === null) return;
      if (waitMs > 0) await DBOS.sleep(waitMs);
    }
  };
}
