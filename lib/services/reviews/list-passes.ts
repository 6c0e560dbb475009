import { db } from "@/lib/db/client";
import { passStatusOf, type PassStatus } from "@/lib/review/pass";
import { verdictSchema, type Verdict } from "@/lib/review/verdict";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineQuery } from "@/lib/services/use-case";

export interface PassEntry {
  number: number;
  status: PassStatus;
  headSha: string;
  outcome: Verdict["outcome"] | null;
}

/** Every pass of a pull request, latest first. */
export const listPasses = defineQuery({
  permission: "read",
  input: pullAddressSchema,
  async run(caller, address): Promise<PassEntry[]> {
    const { id: pullRequestId } = await findPull(caller, address);
    const rows = await db().pass.findMany({
      where: { space: { pullRequestId } },
      select: { number: true, publishState: true, headSha: true, verdict: true, run: { select: { status: true } } },
      orderBy: { number: "desc" },
    });
    return rows.map(({ number, headSha, publishState, verdict, run }) => ({
      number,
      headSha,
      status: passStatusOf({ publishState }, run.status),
      outcome: publishState ? verdictSchema.parse(verdict).outcome : null,
    }));
  },
});
