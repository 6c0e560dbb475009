import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { DismissReason } from "@/lib/review/finding";
import { recordEvent } from "@/lib/services/events";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineCommand, defineQuery } from "@/lib/services/use-case";

/** The agent has given way to a reply on GitHub. That decides nothing: to accept it, a person dismisses the finding. */
export interface Concession {
  findingId: string;
  /** The GitHub login that replied. */
  to: string;
  reply: string;
  url: string;
  answer: string;
  reason: DismissReason;
}

/** Those that nobody has overruled by keeping the finding. */
export const listConcessions = defineQuery({
  permission: "read",
  input: pullAddressSchema,
  async run(caller, address): Promise<Concession[]> {
    const { id: pullRequestId } = await findPull(caller, address);
    const conceded = await db().question.findMany({
      where: { pullRequestId, stance: "concedes", kept: false },
      include: { run: { select: { startedBy: true } } },
    });
    return conceded.flatMap(({ findingId, run, text: reply, replyUrl: url, answer, concededAs: reason }) =>
      findingId && url && answer && reason ? { findingId, to: run.startedBy, reply, url, answer, reason } : [],
    );
  },
});

/** Keeps a finding in spite of a concession, or takes that back. */
export const keepFinding = defineCommand({
  permission: "triage",
  input: z.object({ pullRequestId: z.string(), findingId: z.string(), kept: z.boolean() }),
  subject: ({ pullRequestId }) => ({ pullRequestId }),
  run: (caller, { pullRequestId, findingId, kept }): Promise<void> =>
    db().$transaction(async (tx) => {
      const space = { pullRequestId, pullRequest: { repository: { workspaceId: caller.workspaceId } } };
      if ((await tx.filing.count({ where: { id: findingId, space } })) === 0)
        throw new AppError("not_found", "There is no such finding in this workspace.");
      const where = { pullRequestId, findingId, stance: "concedes", kept: !kept } as const;
      const { count } = await tx.question.updateMany({ where, data: { kept } });
      if (count > 0) await recordEvent(tx, caller, kept ? "finding.kept" : "finding.keeping_withdrawn", findingId);
    }),
});
