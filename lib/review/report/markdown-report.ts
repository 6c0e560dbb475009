import type { AxisResult } from "@/lib/review/axes/axis";
import { formatCost } from "@/lib/review/cost/prices";
import { fileNotes, type FileCoverage } from "@/lib/review/coverage";
import type { Disagreement, DisagreementSide } from "@/lib/review/disagreement";
import { PRIORITIES, isLive, type Finding } from "@/lib/review/finding";
import { juryMarkdown } from "@/lib/review/panels/panel-markdown";
import { codeSpan } from "@/lib/review/publish/fence";
import { findingBlocks } from "@/lib/review/publish/finding-text";
import { inertBlocks, inertLine } from "@/lib/review/publish/inert";
import { OUTCOME_WORDS } from "@/lib/review/publish/summary";
import { proofWords } from "@/lib/review/replay/proof";
import { findingReason } from "@/lib/review/verdict";
import { plural, shortSha } from "@/lib/util/format";
import { filesIn, STALE_WORDS, UNFINISHED_WORDS, type ExportedReview } from "./exported-review";
import { plain } from "./plain";

/** What was not read comes before what was found, so that nobody stops reading at "no findings". */
export function markdownReport(review: ExportedReview): string {
  const { findings, origin, verdict, walkthrough } = review;
  const blobUrl = origin && `${origin.repositoryUrl}/blob/${origin.headSha}`;
  const live = findings.filter(isLive);
  const inFull = (group: Finding[]): string[] => group.flatMap((finding) => findingBlocks(finding, blobUrl));
  const closed = (status: Finding["status"]): string[] =>
    findings.filter((finding) => finding.status === status).map((finding) => inertLine(findingReason(finding).text));
  const blocks = [
    `# Review of ${inertLine(review.title) || "a change"}`,
    factsLine(review),
    `## ${headline(review)}`,
    ...warnings(review),
    ...list(verdict.reasons.map(({ text }) => inertLine(text))),
    ...section("Not reviewed", list(filesIn(review, "unreviewed").map(fileLine))),
    ...section("Axes", review.state === "finished" ? list(review.axes.map(axisLine)) : []),
    ...section("Notes", list([...review.notes, ...fileNotes(review.coverage.files)].map(inertLine))),
    ...(review.jury ? [juryMarkdown(review.jury.report, inertLine)] : []),
    ...section("Walkthrough", inertBlocks(walkthrough ?? "")),
    ...section("Disagreements", list(review.disagreements.map(disagreementLine))),
    ...section("Findings", inFull(live.filter(({ upFront }) => upFront))),
    ...section("More findings", inFull(live.filter(({ upFront }) => !upFront))),
    ...section(
      "Proofs",
      list(live.flatMap(({ title, proof }) => (proof ? inertLine(`${title}: ${proofWords(proof)}`) : []))),
    ),
    ...section("Resolved", list(closed("resolved"))),
    ...section("Dismissed", list(closed("dismissed"))),
    ...section("Skipped by rule", list(filesIn(review, "skipped").map(fileLine))),
  ];
  return `${plain(blocks.join("\n\n"))}\n`;
}

function section(title: string, blocks: readonly string[]): string[] {
  return blocks.length > 0 ? [`## ${title}`, ...blocks] : [];
}

function list(items: string[]): string[] {
  return items.length > 0 ? [items.map((item) => `- ${item}`).join("\n")] : [];
}

function factsLine({ origin, level, verdict, spend }: ExportedReview): string {
  const open = PRIORITIES.filter((priority) => verdict.counts[priority] > 0);
  return [
    ...(origin
      ? [codeSpan(`${origin.repository}#${origin.number}`), `pass ${origin.passNumber} at ${shortSha(origin.headSha)}`]
      : []),
    `level ${level}`,
    ...open.map((priority) => `${verdict.counts[priority]} ${priority}`),
    plural(spend.inputTokens + spend.outputTokens, spend.estimated ? "estimated token" : "token"),
    `cost ${inertLine(formatCost(spend.cost))}`,
  ].join(" · ");
}

function headline({ state, verdict }: ExportedReview): string {
  if (state !== "finished") return "No verdict";
  const words = `Verdict: ${OUTCOME_WORDS[verdict.outcome]}`;
  if (verdict.incomplete) return `${words} (incomplete review)`;
  return verdict.nothingRead ? `${words} (nothing was read)` : words;
}

function warnings({ state, verdict, origin }: ExportedReview): string[] {
  const gap = state === "finished" ? "This review is incomplete." : UNFINISHED_WORDS[state];
  return [
    ...(verdict.incomplete ? [`**${gap}** There may be more than is listed here.`] : []),
    ...(origin?.stale ? [`**${STALE_WORDS}**`] : []),
  ];
}

function axisLine({ axis, result, shownAs, gated, detail }: AxisResult): string {
  return `${codeSpan(axis)}: ${shownAs?.toLowerCase() ?? result}${gated ? " (gated)" : ""}. ${inertLine(detail)}`;
}

function fileLine({ path, state, reason }: FileCoverage): string {
  return `${codeSpan(path)}: ${reason ?? state}`;
}

function disagreementLine({ path, line, sides, ruling }: Disagreement): string {
  const place = path === null ? "No file" : codeSpan(line === null ? path : `${path}:${line}`);
  const view = ({ author, rating, title, text }: DisagreementSide): string =>
    inertLine(`${author.name} ${rating ? `says ${rating.priority} ${rating.kind}` : "objects"}: ${title ?? text}`);
  const taken = sides.find(({ id }) => id === ruling?.sideId);
  const settled = ruling && `${ruling.by.name} ${taken ? `sided with ${taken.author.name}` : "let both stand"}.`;
  return [place, ...sides.map(view), ...(settled ? [inertLine(settled)] : [])].join("\n  - ");
}
