import { AGENT_BRIEFS, SHARED_BRIEFS } from "@/lib/agents/briefs";
import type { Message } from "@/lib/ports/model";
import type { Finding } from "@/lib/review/finding";
import { LEAD, type AgentName, type ReviewerRole } from "@/lib/review/levels";
import type { RunSettings } from "@/lib/review/run-settings";
import { clip } from "./clip";
import { describeFindings } from "./describe-findings";
import { untrusted } from "./untrusted";

type Voice = Pick<RunSettings, "briefs" | "language">;

function system({ language }: Voice, ...task: string[]): Message {
  const writing = `Write titles, bodies, reasons and summaries in ${language}. Code, paths and the values that tools list stay as they are.\n`;
  return { role: "system", text: [SHARED_BRIEFS.panel, writing, ...task].join("\n") };
}

function addressing(agent: AgentName, ...paragraphs: string[]): Message {
  return { role: "user", text: [`Your role: ${agent}.`, ...paragraphs.map((text) => text.trim())].join("\n\n") };
}

/** The first two messages are byte-identical for every reviewer of one group, so providers cache them once. */
export function reviewOpening(voice: Voice, change: string, role: ReviewerRole, isAlone: boolean): Message[] {
  const briefOf = (each: ReviewerRole): string => voice.briefs[each] ?? AGENT_BRIEFS[each];
  const task = isAlone
    ? [SHARED_BRIEFS.alone, ...(["engineer", "architect", "qa"] as const).map(briefOf)]
    : [briefOf(role), "Outside your remit, file only a P0 or P1 that you happen to meet, and do not look for one."];
  return [
    system(voice, SHARED_BRIEFS.review),
    { role: "user", text: change, cacheBreakpoint: true },
    addressing(role, ...task),
  ];
}

export function crossCheckOpening(voice: Voice, change: string, role: ReviewerRole, findings: Finding[]): Message[] {
  return [
    system(voice),
    { role: "user", text: change },
    addressing(role, SHARED_BRIEFS.crossCheck, describeFindings(findings, findings.length * 6_000)),
  ];
}

export function recheckOpening(
  voice: Voice,
  change: string,
  role: ReviewerRole,
  finding: Finding,
  expected: string,
): Message[] {
  return [
    system(voice),
    { role: "user", text: change },
    addressing(role, SHARED_BRIEFS.recheck, describeFindings([finding], 4_000), expected),
  ];
}

/** @param room the characters that the background may take */
export function answerOpening(
  change: string,
  { question, isReply, background, room }: { question: string; isReply: boolean; background: string; room: number },
): Message[] {
  return [
    { role: "system", text: SHARED_BRIEFS.panel },
    { role: "user", text: `${change}\n\n# The review so far\n${untrusted("review", clip(background, room))}` },
    isReply
      ? addressing(LEAD, SHARED_BRIEFS.weigh, untrusted("reply", question))
      : addressing(LEAD, SHARED_BRIEFS.answer, untrusted("question", question)),
  ];
}

export function routeOpening(voice: Voice, change: string, routes: Record<string, string>, prompt: string): Message[] {
  const menu = Object.entries(routes).map(([name, when]) => `- ${name}: ${when}`);
  return [
    system(voice),
    { role: "user", text: change },
    addressing(LEAD, SHARED_BRIEFS.route, menu.join("\n"), prompt),
  ];
}

export interface Reports {
  findings: Finding[];
  summaries: string[];
  /** The characters that both may take together. */
  room: number;
}

export function leadOpening(voice: Voice, change: string, { findings, summaries, room }: Reports): Message[] {
  const said = `# What the reviewers said\n${untrusted("summaries", clip(summaries.join("\n"), room * 0.2))}`;
  return [
    system(voice),
    { role: "user", text: `${change}\n\n${said}\n\n${describeFindings(findings, room * 0.8, { withAuthors: true })}` },
    addressing(LEAD, voice.briefs.lead ?? AGENT_BRIEFS.lead, ...(findings.length > 0 ? [SHARED_BRIEFS.rank] : [])),
  ];
}
