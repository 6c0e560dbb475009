import { describeFindings } from "@/lib/agents/prompts/describe-findings";
import { printablePath } from "@/lib/agents/prompts/render-diff";
import { db } from "@/lib/db/client";
import type { Question } from "@/lib/db/generated/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { findingWith } from "@/lib/review/finding";
import { withoutPrompts } from "@/lib/review/publish/finding-text";
import { findingMarker } from "@/lib/review/publish/markers";
import { askedLinesOf, type AskedLines } from "./asked-lines";

const MAX_FINDINGS = 40;
const EARLIER_QUESTIONS = 6;

export interface Background {
  text: string;
  /** The file of the finding or the lines that are asked about. */
  path: string | null;
}

/** The latest review with all its findings, published or not. */
export async function backgroundInApp(question: Question, passId: string | null): Promise<Background> {
  const findings = (passId ? await loadAssessment(db(), passId) : null)?.findings ?? [];
  const asked = findingWith(findings, question.findingId);
  const listed = asked ? [asked] : findings.filter(({ status }) => status !== "dismissed").slice(0, MAX_FINDINGS);
  const states = listed.map(({ id, status, disputes }) =>
    [`${id} is ${status}.`, ...disputes.map(({ reason }) => `Objection: ${reason}`)].join(" "),
  );
  const review = `${asked ? "The question is about this finding.\n" : ""}${describeFindings(listed, asked ? 6_000 : listed.length * 600)}`;
  const lines = askedLinesOf(question);
  // The lines come first, since the end is cut when there is too much.
  const subject = lines && question.path !== null ? describeLines(question.path, lines) : "";
  return {
    text: [subject, await earlierQuestions(question), review, ...states].filter(Boolean).join("\n\n"),
    path: question.path ?? asked?.path ?? null,
  };
}

function describeLines(path: string, { side, start, end, code }: AskedLines): string {
  const place = `${printablePath(path)}:${start}-${end}${side === "base" ? ", as it was before the change" : ""}`;
  const rows = code.split("\n").map((text, index) => `${start + index} ${text}`);
  return [`The question is about these lines of ${place}.`, ...rows].join("\n");
}

/** Only words that GitHub already shows, as they were sent: a held-back finding, or one as it read before rewording, is not among them. */
export async function backgroundOnGitHub(question: Question): Promise<Background> {
  const sent = await db().outbound.findMany({
    where: { state: "sent", publication: { pass: { space: { pullRequestId: question.pullRequestId } } } },
    orderBy: { attemptedAt: "desc" },
    select: { payload: true },
  });
  const texts = sent.flatMap(({ payload }) => bodiesIn(payload)).map(withoutPrompts);
  const asked = texts.filter((text) => question.findingId !== null && text.includes(findingMarker(question.findingId)));
  const review =
    asked.length > 0 ? ["The question is about this comment.", ...asked] : ["What was published:", ...texts];
  return {
    text: [await earlierQuestions(question), ...(texts.length > 0 ? review : ["No review has been published."])]
      .join("\n\n")
      .trim(),
    path: null,
  };
}

function bodiesIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, field]) =>
    key === "body" && typeof field === "string" ? field : bodiesIn(field),
  );
}

/** What was asked in the same place, so that a follow-up makes sense. */
async function earlierQuestions({ pullRequestId, findingId, path, onGitHub, createdAt }: Question): Promise<string> {
  const earlier = await db().question.findMany({
    where: { pullRequestId, findingId, path, onGitHub, createdAt: { lt: createdAt }, answer: { not: null } },
    orderBy: { createdAt: "desc" },
    take: EARLIER_QUESTIONS,
  });
  return earlier
    .reverse()
    .map(({ text, answer }) => `Asked earlier: ${text}\nAnswered: ${answer}`)
    .join("\n\n");
}
