import { DBOS } from "@dbos-inc/dbos-sdk";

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
