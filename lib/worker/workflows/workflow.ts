interface Definition<Job> {
  /** A stored workflow is resumed by its name, and its steps by theirs, so never change either. */
  name: string;
  /** Reads what was enqueued, which an earlier release may have done. */
  jobOf(input: unknown): Job | Promise<Job>;
  run(job: Job): Promise<unknown>;
  /** For when DBOS has given up on it: shows its work as failed, unless that has ended meanwhile. */
  fail(job: Job, problem: string): Promise<void>;
}

/** `run` and `fail` take the input as it was enqueued. */
export type Workflow = Omit<Definition<unknown>, "jobOf">;

export function defineWorkflow<Job>({ name, jobOf, run, fail }: Definition<Job>): Workflow {
  return {
    name,
    run: async (input) => run(await jobOf(input)),
    fail: async (input, problem) => fail(await jobOf(input), problem),
  };
}
