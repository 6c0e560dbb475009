import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Assessment } from "@/lib/review/assess";
import type { DisagreementSide } from "@/lib/review/disagreement";
import { isLive, isSerious, type Finding } from "@/lib/review/finding";
import { canBlock } from "@/lib/review/rating";
import { VOTES, type Vote } from "./jury";

/** What in a review a jury is asked about. */
export const juryTopicSchema = z.discriminatedUnion("on", [
  z.object({ on: z.literal("verdict") }),
  z.object({ on: z.literal("finding"), findingId: z.string() }),
  z.object({ on: z.literal("disagreement"), key: z.string() }),
]);
export type JuryTopic = z.infer<typeof juryTopicSchema>;

export function topicKey(topic: JuryTopic): string {
  if (topic.on === "verdict") return topic.on;
  return topic.on === "finding" ? `finding:${topic.findingId}` : `disagreement:${topic.key}`;
}

/** The reverse of `topicKey`. */
export function topicOf(stored: string | null): JuryTopic | null {
  const [on, ...rest] = stored?.split(":") ?? [];
  return juryTopicSchema.safeParse({ on, findingId: rest.join(":"), key: rest.join(":") }).data ?? null;
}

/** A question on code, as it stood when it was put. */
export const codeSubjectSchema = z.object({
  mode: z.literal("code"),
  on: z.enum(["change", "verdict", "finding", "disagreement"]),
  /** The one file that it is about; null for the whole change. */
  path: z.string().nullable(),
  /** What reviewers said, without their names or confidence. Each juror gets them in another order. */
  claims: z.array(z.string()),
  stance: z.enum(VOTES).nullable(),
});
export type CodeSubject = z.infer<typeof codeSubjectSchema>;

const planSubjectSchema = z.object({ mode: z.literal("plan"), plan: z.string() });

export const jurySubjectSchema = z.discriminatedUnion("mode", [codeSubjectSchema, planSubjectSchema]);
export type JurySubject = z.infer<typeof jurySubjectSchema>;

export const WHOLE_CHANGE: CodeSubject = { mode: "code", on: "change", path: null, claims: [], stance: null };

const STANCES = { ship: "PASS", hold: "CONDITIONAL", block: "FAIL" } as const;

export function subjectOf(topic: JuryTopic, { verdict, findings, disagreements }: Assessment): CodeSubject {
  const common = { mode: "code", on: topic.on } as const;
  if (topic.on === "verdict") {
    const gates = verdict.reasons.filter(({ axis }) => axis && axis !== "coverage").map(({ text }) => text);
    const claims = [...findings.filter(isLive).filter(isSerious).map(claimOf), ...gates];
    return { ...common, path: null, claims, stance: STANCES[verdict.outcome] };
  }
  if (topic.on === "finding") {
    const finding = findings.find(({ id }) => id === topic.findingId);
    if (!finding) throw new AppError("not_found", "This finding is not part of the review.");
    const objections = finding.disputes.map(({ reason }) => `An objection to the claim: ${reason}`);
    return { ...common, path: finding.path, claims: [claimOf(finding), ...objections], stance: stanceOn(finding) };
  }
  const entry = disagreements.find(({ key }) => key === topic.key);
  if (!entry) throw new AppError("not_found", "This disagreement no longer stands.");
  const side = ({ rating, title, text }: DisagreementSide, index: number): string =>
    `The ${index === 0 ? "stricter" : "milder"} view, on ${entry.path ?? "the change"}${entry.line ? `:${entry.line}` : ""}: ` +
    (rating ? `${rating.priority} ${rating.kind}. ${title}\n${text}` : `an objection. ${text}`);
  // Until a person rules, the stricter side is the one in the verdict.
  return { ...common, path: entry.path, claims: entry.sides.map(side), stance: "FAIL" };
}

function stanceOn(finding: Finding): Vote {
  if (!isLive(finding)) return "PASS";
  return isSerious(finding) ? "FAIL" : "CONDITIONAL";
}

export function claimOf({ priority, kind, path, lines, title, body }: Finding): string {
  return `${priority} ${kind} at ${path ?? "no file"}${lines ? `:${lines.start}` : ""}. ${title}\n${body}`;
}

/** The findings that make a gate doubtful: all that a Block rests on if none is confirmed, and each disputed P0. */
export function doubtfulFindings({ findings }: Pick<Assessment, "findings">): Finding[] {
  const live = findings.filter(isLive);
  const blocking = live.filter((finding) => canBlock(finding) && finding.bucket !== "disputed");
  const disputed = live.filter(({ priority, bucket }) => priority === "P0" && bucket === "disputed");
  return [...(blocking.some(({ bucket }) => bucket === "consensus") ? [] : blocking), ...disputed];
}
