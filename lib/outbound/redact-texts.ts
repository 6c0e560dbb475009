import type { DraftComment } from "@/lib/review/draft-comment";
import type { Endorsement, Finding, Past } from "@/lib/review/finding";
import type { PublishFacts, ReviewFacts } from "@/lib/review/publish/plan";
import { remembered } from "@/lib/review/publish/remembered";
import { redact as redactAfresh } from "@/lib/secrets/redact";

const redact = remembered(redactAfresh);

/** Redacts everything that a model or a person wrote. */
export async function redactTexts(facts: PublishFacts): Promise<PublishFacts> {
  const { walkthrough } = facts;
  return {
    ...(await redactOwnWords(facts)),
    ...(await redactReview(facts)),
    walkthrough: walkthrough && (await redact(walkthrough)),
  };
}

export async function redactOwnWords<Facts extends ReviewFacts>(facts: Facts): Promise<Facts> {
  return { ...facts, note: await redact(facts.note), comments: await Promise.all(facts.comments.map(redactComment)) };
}

async function redactComment(comment: DraftComment): Promise<DraftComment> {
  const { body, originalCode, suggestedCode } = comment;
  return {
    ...comment,
    body: await redact(body),
    originalCode: originalCode && (await redact(originalCode)),
    suggestedCode: suggestedCode && (await redact(suggestedCode)),
  };
}

type Review = Pick<PublishFacts, "findings" | "verdict">;

export async function redactReview({ findings, verdict }: Review): Promise<Review> {
  const reasons = verdict.reasons.map(async (reason) => ({ ...reason, text: await redact(reason.text) }));
  return {
    findings: await Promise.all(findings.map(redactFinding)),
    verdict: { ...verdict, reasons: await Promise.all(reasons) },
  };
}

async function redactFinding(finding: Finding): Promise<Finding> {
  const { title, body, originalCode, suggestedCode, confirmations, disputes, past } = finding;
  return {
    ...finding,
    title: await redact(title),
    body: await redact(body),
    trail: await Promise.all(finding.trail.map((step) => redact(step))),
    originalCode: originalCode && (await redact(originalCode)),
    suggestedCode: suggestedCode && (await redact(suggestedCode)),
    confirmations: await Promise.all(confirmations.map(redactReason)),
    disputes: await Promise.all(disputes.map(redactReason)),
    past: past && (await redactCheck(past)),
  };
}

async function redactReason(endorsement: Endorsement): Promise<Endorsement> {
  const { reason, correction } = endorsement;
  return { ...endorsement, reason: await redact(reason), correction: correction && (await redact(correction)) };
}

async function redactCheck(past: Past): Promise<Past> {
  const { check } = past;
  if (!check) return past;
  return { ...past, check: { ...check, result: { ...check.result, summary: await redact(check.result.summary) } } };
}
