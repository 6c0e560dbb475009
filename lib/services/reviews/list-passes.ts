import { db } from "@/lib/db/client";
import { hasVerdict, type PassStatus } from "@/lib/review/pass";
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
      select: { number: true, status: true, headSha: true, verdict: true },
      orderBy: { number: "desc" },
    });
    return rows.map(({ verdict, ...pass }) => ({
      ...pass,
      outcome: hasVerdict(pass.status) ? verdictSchema.parse(verdict).outcome : null,
    }));
  },
});
