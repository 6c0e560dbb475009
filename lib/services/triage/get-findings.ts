import { z } from "zod";
import { db } from "@/lib/db/client";
import { loadLedger } from "@/lib/db/pass-facts";
import type { Ledger } from "@/lib/review/finding";
import { findPass } from "@/lib/services/reviews/find-pass";
import { defineQuery } from "@/lib/services/use-case";

/** The part of a review's ledger that a triage step has changed, for a page that has the rest. */
export const getFindings = defineQuery({
  permission: "read",
  input: z.object({ passId: z.string(), findingIds: z.array(z.string()).max(1_000) }),
  async run(caller, { passId, findingIds }): Promise<Ledger> {
    await findPass(caller, passId);
    return loadLedger(db(), passId, findingIds);
  },
});
