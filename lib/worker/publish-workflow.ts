import { DBOS } from "@dbos-inc/dbos-sdk";
import { z } from "zod";
import { advancePublication } from "@/lib/outbound/advance";
import { PUBLISH_WORKFLOW } from "@/lib/outbound/enqueue";

export function registerPublishWorkflow(): void {
  DBOS.registerWorkflow(
    async (input: unknown): Promise<void> => {
      const id = z.string().parse(input);
      for (;;) {
        // A step throws only when the database is away.
        const options = { name: "advance", retriesAllowed: true, maxAttempts: 8 };
        const waitMs = await DBOS.runStep(() => advancePublication(id), options);
        if (waitMs === null) return;
        if (waitMs > 0) await DBOS.sleep(waitMs);
      }
    },
    { name: PUBLISH_WORKFLOW },
  );
}
