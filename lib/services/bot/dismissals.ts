import { z } from "zod";
import { db } from "@/lib/db/client";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineQuery } from "@/lib/services/use-case";

export const DISMISSED_ON_GITHUB = "finding.dismissed_on_github";

export interface DismissalOnGitHub {
  findingId: string;
  by: string;
  reason: string;
  url: string;
}

const dismissalSchema = z.object({ url: z.string(), reason: z.string() });

/** The findings that stand dismissed by a command to the bot. */
export const getDismissalsOnGitHub = defineQuery({
  permission: "read",
  input: pullAddressSchema,
  async run(caller, address): Promise<DismissalOnGitHub[]> {
    const { id: pullRequestId } = await findPull(caller, address);
    const findings = await db().filing.findMany({
      where: { space: { pullRequestId }, state: "dismissed" },
      select: { id: true },
    });
    const changes = await db().event.findMany({
      where: {
        subjectId: { in: findings.map(({ id }) => id) },
        type: { in: [DISMISSED_ON_GITHUB, "finding.reopened"] },
      },
      include: { actor: true },
      orderBy: { createdAt: "desc" },
    });
    return findings.flatMap(({ id }) => {
      const latest = changes.find(({ subjectId }) => subjectId === id);
      if (latest?.type !== DISMISSED_ON_GITHUB) return [];
      return [{ findingId: id, ...dismissalSchema.parse(latest.data), by: latest.actor?.name ?? "" }];
    });
  },
});
