import { REDACTED } from "@/lib/review/diff";
import type { Endorsement, Finding, Lines } from "@/lib/review/finding";
import { codeBlocks, codeSpan, fenced } from "./fence";
import { inertBlocks, inertLine } from "./inert";
import { findingMarker } from "./markers";
import { proofBlocks } from "./proof-text";

export const SIGNATURE = "— Control Center AI review";

/** A finding as an inline comment on `at`, which is all of its lines or the part that lies in the diff. */
export function inlineText(finding: Finding, at: Lines): string {
  const { priority, title, lines } = finding;
  const clipped = lines !== null && (lines.start !== at.start || lines.end !== at.end);
  const fix = fixOf(finding);
  // A suggestion replaces exactly the lines that the comment is on.
  const applies = fix !== null && !clipped && at.side === "head" && !fix.includes(REDACTED);
  return [
    findingMarker(finding.id),
    `#### ${priority} · ${inertLine(title)}`,
    clipped ? `${labels(finding)} · about ${lineWords(lines)}` : labels(finding),
    ...inertBlocks(finding.body),
    ...(applies ? [fenced(fix, "suggestion")] : plainFix(finding)),
    ...standing(finding),
    ...proofBlocks(finding, languageOf(finding)),
    ...signature(finding),
  ].join("\n\n");
}

/** A finding in full, for the review's body. */
export function bodyBlocks(finding: Finding, blobUrl: string): string[] {
  const [heading, ...rest] = findingBlocks(finding, blobUrl);
  return [`${findingMarker(finding.id)}\n\n${heading}`, ...rest, ...signature(finding)];
}

/**
 * A finding in full, its heading first.
 *
 * @param blobUrl the reviewed commit's files on GitHub; null where they are not there
 */
export function findingBlocks(finding: Finding, blobUrl: string | null): [string, ...string[]] {
  const { priority, title, originalCode } = finding;
  const where = location(finding, blobUrl);
  return [
    `#### ${priority} · ${inertLine(title)}`,
    where === null ? labels(finding) : `${where} · ${labels(finding)}`,
    ...(originalCode ? codeBlocks(originalCode, languageOf(finding)) : []),
    ...inertBlocks(finding.body),
    ...plainFix(finding),
    ...standing(finding),
    ...proofBlocks(finding, languageOf(finding)),
  ];
}

function labels({ kind, category, confidence, author }: Finding): string {
  const rating = `${kind} · ${category.replace("_", " ")} · ${Math.round(confidence * 100)}% confidence`;
  return `${rating} · found by ${inertLine(author.name)}`;
}

function location({ path, lines }: Finding, blobUrl: string | null): string | null {
  if (path === null) return null;
  if (lines?.side === "base") return `${codeSpan(path)}, deleted ${lineWords(lines)}`;
  if (lines === null) return codeSpan(path);
  if (blobUrl === null) return `${codeSpan(path)}, ${lineWords(lines)}`;
  const url = `${blobUrl}/${path.split("/").map(encodeURIComponent).join("/")}#L${lines.start}-L${lines.end}`;
  return `${codeSpan(path)}, [${lineWords(lines)}](<${url}>)`;
}

function lineWords({ start, end }: Lines): string {
  return start === end ? `line ${start}` : `lines ${start}–${end}`;
}

function fixOf({ suggestedCode, originalCode }: Finding): string | null {
  return suggestedCode === originalCode ? null : suggestedCode;
}

function plainFix(finding: Finding): string[] {
  const fix = fixOf(finding);
  const target = finding.lines ? lineWords(finding.lines) : "this code";
  if (fix === null) return [];
  if (fix === "") return [`Suggested fix: delete ${target}.`];
  return [`Suggested fix for ${target}:`, ...codeBlocks(fix, languageOf(finding))];
}

/** GitHub highlights by file extension too. Only short ones pass, which keeps out `suggestion` and the drawn kinds. */
function languageOf({ path }: Finding): string {
  return /\.(?!stl$|math$)([a-z]{1,5})$/.exec(path ?? "")?.[1] ?? "";
}

function standing({ bucket, confirmations, disputes }: Finding): string[] {
  if (bucket === "unconfirmed") return ["> **Unconfirmed.** No second reviewer has confirmed this."];
  const confirmed = bucket === "consensus";
  return [
    ...confirmations.flatMap((entry, index) =>
      opinion(index === 0 ? "**Consensus.** Confirmed by" : "Also confirmed by", entry),
    ),
    ...disputes.flatMap((entry, index) =>
      opinion(index === 0 && !confirmed ? "**Disputed** by" : "Disputed by", entry),
    ),
  ];
}

function opinion(lead: string, { author, reason }: Endorsement): string[] {
  const who = `${lead} ${inertLine(author.name)}`;
  const blocks = inertBlocks(reason);
  if (blocks.length === 0) return [`> ${who}.`];
  // Only a sentence can share the label's line: any other block must start its own.
  const isSentence = blocks.length === 1 && /^\p{L}.*$/u.test(blocks.join(""));
  return isSentence ? [`> ${who}: ${blocks.join("")}`] : [`> ${who}:`, ...blocks];
}

function signature({ author }: Finding): string[] {
  return author.kind === "agent" ? [SIGNATURE] : [];
}
