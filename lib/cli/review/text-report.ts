import colors from "picocolors";
import { formatCost } from "@/lib/review/cost/prices";
import type { Spend } from "@/lib/review/cost/spend";
import { fileNotes, type FileCoverage } from "@/lib/review/coverage";
import type { Disagreement, DisagreementSide } from "@/lib/review/disagreement";
import { PRIORITIES, endorsementText, isLive, type Finding } from "@/lib/review/finding";
import { FIX_LABEL_WORDS } from "@/lib/review/fix";
import { juryMarkdown } from "@/lib/review/panels/panel-markdown";
import { LABEL_WORDS, proofWords } from "@/lib/review/replay/proof";
import type { ReviewReport } from "@/lib/review/report/json-report";
import type { Verdict } from "@/lib/review/verdict";
import { plain, plainLine } from "@/lib/review/report/plain";
import { groupBy } from "@/lib/util/collections";
import { plural } from "@/lib/util/format";
import { axesText } from "./axes-text";
import { shortId } from "./finding-names";

const { bold, dim, red, green, yellow } = colors;
const OUTCOME_COLORS = { ship: green, hold: yellow, block: red };
const PRIORITY_COLORS = { P0: red, P1: yellow, P2: bold, P3: dim };

function indent(text: string, prefix: string = "  "): string {
  return plain(text)
    .split("\n")
    .map((line) => (prefix + line).trimEnd())
    .join("\n");
}

function section(title: string, entries: string[], separator: string = "\n"): string[] {
  return entries.length > 0 ? [`${bold(title)}\n${entries.join(separator)}`] : [];
}

/** The verdict comes last, where a terminal leaves the reader. */
export function textReport(report: ReviewReport): string {
  const live = report.findings.filter(isLive);
  const upFront = live.filter((finding) => finding.upFront);
  const more = live.filter((finding) => !finding.upFront);
  return `${[
    ...section("Walkthrough", report.walkthrough ? [indent(report.walkthrough)] : []),
    ...section(`Disagreements (${report.disagreements.length})`, report.disagreements.map(disagreementText)),
    ...section(`Findings (${upFront.length})`, upFront.map(findingText), "\n\n"),
    ...section(
      `More findings (${more.length})`,
      more.map((finding) => `  ${headline(finding)}  ${dim(briefFacts(finding))}`),
    ),
    ...section(
      "Closed",
      report.findings.filter((finding) => !isLive(finding)).map((finding) => closedText(finding, report)),
    ),
    ...section(
      "Fixes",
      (report.fixes ?? []).map(({ label, title }) => `  ${FIX_LABEL_WORDS[label]}: ${plainLine(title)}`),
    ),
    ...section(
      "Second opinion",
      report.jury ? [indent(juryMarkdown(report.jury.report)), spendText("jury", report.jury.spend)] : [],
    ),
    ...section("Axes", axesText(report.axes)),
    ...section("Not read", unreadText(report.coverage.files)),
    ...section(
      "Notes",
      [...report.notes, ...fileNotes(report.coverage.files).map(plainLine)].map((note) => indent(note)),
    ),
    ...section(
      "Rules",
      report.ruleFiles.map((file) => `  ${plainLine(file)}`),
    ),
    ...section(`Spent at level ${report.level}`, [
      ...report.spend.agents.map((own) => spendText(`${own.agent} (${plainLine(own.model)})`, own)),
      spendText("total", report.spend),
    ]),
    verdictText(report.verdict),
  ].join("\n\n")}\n`;
}

function spendText(name: string, { inputTokens, cachedTokens, outputTokens, cost, estimated }: Spend): string {
  const cached = `${cachedTokens.toLocaleString("en-US")} cached`;
  return dim(
    `  ${name}: ${plural(inputTokens, "input token")} (${cached}), ${plural(outputTokens, "output token")}, cost ${formatCost(cost)}${estimated ? " (estimated: the server reported no usage)" : ""}`,
  );
}

function verdictText({ outcome, incomplete, confidence, counts, reasons }: Verdict): string {
  const facts = [
    ...(confidence === null ? [] : [`confidence ${confidence.toFixed(2)}`]),
    PRIORITIES.map((priority) => `${priority} ${counts[priority]}`).join(", "),
  ];
  const name = outcome.toUpperCase() + (incomplete ? " (incomplete review)" : "");
  return [
    `${bold(OUTCOME_COLORS[outcome](name))}  ${facts.join("; ")}`,
    ...reasons.map(({ text }) => `  - ${plainLine(text)}`),
  ].join("\n");
}

function headline({ priority, title }: Finding): string {
  return `${PRIORITY_COLORS[priority](priority)} ${plainLine(title)}`;
}

function location({ path, lines }: Finding): string {
  if (path === null) return "no file";
  if (!lines) return plainLine(path);
  const end = lines.end > lines.start ? `-${lines.end}` : "";
  return `${plainLine(path)}:${lines.start}${end}${lines.side === "base" ? " (deleted)" : ""}`;
}

function briefFacts(finding: Finding): string {
  const { id, proof } = finding;
  return [location(finding), ...(proof ? [LABEL_WORDS[proof.label]] : []), shortId(id)].join(" · ");
}

function closedText({ id, status, title }: Finding, { memory }: ReviewReport): string {
  const reason = memory?.dismissals.find((it) => it.id === id)?.reason;
  return dim(plainLine(`  ${shortId(id)} ${status}: ${title}${reason ? ` (${reason})` : ""}`));
}

function findingText(finding: Finding): string {
  const { kind, category, author, confidence, bucket, body, originalCode, suggestedCode, raisedIn } = finding;
  const facts = [
    location(finding),
    kind,
    category.replace("_", " "),
    `${author.name} ${confidence.toFixed(2)}`,
    bucket,
    shortId(finding.id),
  ];
  return [
    `  ${headline(finding)}`,
    dim(`     ${facts.join(" · ")}`),
    indent(body, "     "),
    ...finding.trail.map((step) => dim(indent(step, "     > "))),
    originalCode !== null &&
      (suggestedCode === null ? dim(indent(originalCode, "     | ")) : red(indent(originalCode, "     - "))),
    suggestedCode && green(indent(suggestedCode, "     + ")),
    finding.proof && bold(indent(proofWords(finding.proof), "     ")),
    raisedIn && indent(`Raised or defended by ${raisedIn.author}: ${raisedIn.url}`, "     "),
    ...finding.confirmations.map((each) =>
      indent(`Confirmed by ${each.author.name}: ${endorsementText(each)}`, "     "),
    ),
    ...finding.disputes.map(({ author, reason }) => indent(`Disputed by ${author.name}: ${reason}`, "     ")),
  ]
    .filter(Boolean)
    .join("\n");
}

function disagreementText({ path, line, sides }: Disagreement): string {
  const side = ({ author, rating, title, text }: DisagreementSide): string =>
    `    ${author.name} ${rating ? `says ${rating.priority} ${rating.kind}` : "objects"}: ${plainLine(title ?? text)}`;
  return [`  ${plainLine(path ?? "no file")}${line === null ? "" : `:${line}`}`, ...sides.map(side)].join("\n");
}

function unreadText(files: FileCoverage[]): string[] {
  const unread = files.filter(({ state }) => state !== "reviewed");
  return [...groupBy(unread, ({ state, reason }) => `${state} (${reason})`)].flatMap(([why, group]) => [
    `  ${why}:`,
    ...group.map(({ path }) => `    ${plainLine(path)}`),
  ]);
}
