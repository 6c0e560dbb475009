import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import type { RunScope } from "@/lib/db/store/run-scope";
import { planSubject } from "@/lib/panels/jury";
import type { Assessment } from "@/lib/review/assess";
import {
  doubtfulFindings,
  juryTopicSchema,
  subjectOf,
  topicKey,
  type JuryTopic,
} from "@/lib/review/panels/jury-subject";
import { hasVerdict } from "@/lib/review/pass";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { UNDER_WAY } from "@/lib/review/run-status";
import { redact } from "@/lib/secrets/redact";
import { lockPass } from "@/lib/services/reviews/lock-pass";
import { requireModel } from "@/lib/services/runs/require-model";
import { policyOf, type Starter } from "@/lib/services/runs/start";
import { defineCommand } from "@/lib/services/use-case";
import { stableId } from "@/lib/util/stable-id";
import { openPanel } from "./open-panel";
import { findPlanSource, planSourceSchema } from "./plan-files";

const MAX_PLAN_CHARACTERS = 2_000_000;
const MAX_UNASKED_JURIES = 3;

async function openJury(
  tx: Transaction,
  starter: Starter,
  passId: string,
  topic: JuryTopic,
  assessment: Assessment,
  id?: string,
): Promise<{ panelId: string }> {
  const { run, space } = await tx.pass.findUniqueOrThrow({
    where: { id: passId },
    select: { run: true, space: { select: { pullRequest: { select: { repositoryId: true } } } } },
  });
  const words = runSettingsSchema.parse(run.settings);
  const subject = subjectOf(topic, assessment);
  const claims = await Promise.all(subject.claims.map((claim) => redact(claim)));
  return openPanel(tx, starter, {
    id,
    passId,
    words,
    event: { type: "panel.jury_asked", data: { kind: topic.on } },
    repositoryId: space.pullRequest.repositoryId,
    title: words.title,
    topic: topicKey(topic),
    request: { kind: "jury", subject: { ...subject, claims } },
  });
}

/** Asking while the same question is being judged gives that jury. */
export const askJury = defineCommand({
  permission: "review",
  input: z.object({ passId: z.string(), topic: juryTopicSchema }),
  async run(caller, { passId, topic }): Promise<{ panelId: string }> {
    await requireModel(caller.workspaceId);
    return db().$transaction(async (tx) => {
      const { status } = await lockPass(tx, caller, passId);
      const underWay = await tx.panel.findFirst({
        where: { passId, topic: topicKey(topic), run: { status: { in: UNDER_WAY } } },
      });
      if (underWay) return { panelId: underWay.id };
      const assessment = await loadAssessment(tx, passId);
      if (!assessment || (topic.on === "verdict" && !hasVerdict(status)))
        throw new AppError("conflict", "This review has no verdict yet.");
      return openJury(tx, caller, passId, topic, assessment);
    });
  },
});

/** For the policy's switch. However often it is called, a finding gets one jury in a pass. */
export async function askJuryOnDoubt({ workspaceId, runId }: RunScope): Promise<void> {
  const passId = (await db().pass.findUnique({ where: { runId }, select: { id: true } }))?.id;
  const assessment = passId && (await loadAssessment(db(), passId));
  if (!assessment) return;
  for (const { id: findingId } of doubtfulFindings(assessment).slice(0, MAX_UNASKED_JURIES)) {
    const id = stableId("jury", passId, findingId);
    await db().$transaction((tx) =>
      openJury(tx, policyOf(workspaceId), passId, { on: "finding", findingId }, assessment, id),
    );
  }
}

export const askJuryOnPlan = defineCommand({
  permission: "review",
  input: planSourceSchema.extend({
    plan: z.string().max(MAX_PLAN_CHARACTERS, "A plan has at most 2,000,000 characters."),
  }),
  async run(caller, { plan: typed, ...named }): Promise<{ panelId: string }> {
    const source = await findPlanSource(caller, named);
    const subject = await planSubject(typed);
    await requireModel(caller.workspaceId);
    const { plan } = subject;
    const title = (/^#+ +(.+)/m.exec(plan)?.[1] ?? plan.trim().split("\n")[0] ?? "").slice(0, 120);
    const event = { type: "panel.plan_submitted", data: { title } } as const;
    const panel = { ...source, title, event, request: { kind: "jury", subject } } as const;
    return db().$transaction((tx) => openPanel(tx, caller, panel));
  },
});
