import { DBOS } from "@dbos-inc/dbos-sdk";
import { z } from "zod";

/** Registers a workflow that calls `advance` with its id until that gives null, and sleeps for as long as it asks. */
export function registerSteppedWorkflow(name: string, advance: (id: string) => Promise<number | null>): void {
  DBOS.registerWorkflow(
    async (input: unknown): Promise<void> => {
      const id = z.string().parse(input);
      for (;;) {
        // A step throws only when the database is away.
        const options = { name: "advance", retriesAllowed: true, maxAttempts: 8 };
        const waitMs = await DBOS.runStep(() => advance(id), options);
        if (waitMs === null) return;
        if (waitMs > 0) await DBOS.sleep(waitMs);
      }
    },
    { name },
  );
}
