import { REDACTED } from "@/lib/review/diff";
import { PRIORITIES, type Bucket, type Finding, type Lines } from "@/lib/review/finding";
import { OUTCOME_WORDS, PLACE_WORDS } from "@/lib/review/replay/proof";
import { INSTRUCTIONS, promptBlock } from "@/lib/review/report/finding-prompt";
import { shortSha } from "@/lib/util/format";
import { MAX_BLOCK, codeBlocks, codeSpan, fenced } from "./fence";
import { encodeTraits, traitsOf } from "./identity";
import { inertBlocks, inertLine } from "./inert";
import { defuseMarkers, findingMarker, traitsMarker } from "./markers";
import { MAX_BODY, type Passage, type Section } from "./paginate";

export const SIGNATURE = "— Control Center AI review";

export const BUCKET_WORDS: Record<Bucket, string> = {
  consensus: "confirmed",
  disputed: "disputed",
  unconfirmed: "unconfirmed",
};

/** GitHub renders these, and then has no lines to jump to. */
const RENDERED_FILE = /\.(md|mdx|markdown|rst|adoc|csv|tsv)$/i;

/** Even a prompt of nothing but backticks, with its three pairs of fences, stays under `MAX_BLOCK`. */
const MAX_PROMPTED = 6_000;

const PROMPT_OPENING = "<details><summary>Prompt for a coding agent</summary>";
const FOLDED_PROMPT = new RegExp(`^${PROMPT_OPENING}\\n\\n(\`{4,})text\\n[^]*?\\n\\1\\n\\n</details>\\n*`, "gm");

/** The review that publishes a finding. */
export interface Source {
  reviewed: { headSha: string };
  /** Its page in the app. The command line has none. */
  reviewUrl?: string;
}

/** A finding as an inline comment on `at`, which is all of its lines or the part that lies in the diff. */
export function inlineText(finding: Finding, at: Lines, source: Source): string {
  const { lines } = finding;
  const clipped = lines !== null && (lines.start !== at.start || lines.end !== at.end);
  const fix = fixOf(finding);
  // A suggestion replaces exactly the lines that the comment is on.
  const applies = fix !== null && !clipped && at.side === "head" && !fix.includes(REDACTED);
  const blocks = [
    markers(finding),
    heading(finding),
    ...(clipped ? [`About ${lineWords(lines)}.`] : []),
    ...inertBlocks(finding.body),
    ...(applies ? [fenced(fix, "suggestion")] : plainFix(finding)),
    ...doubts(finding),
    ...proofBlocks(finding),
    ...foldedDetails(finding),
  ];
  const closing = [...linkToApp(finding, source), ...signature(finding)];
  const whole = [...blocks, foldedPrompt(finding, source), ...closing].join("\n\n");
  // The prompt only repeats the rest, so it never costs a finding its thread.
  return whole.length <= MAX_BODY ? whole : [...blocks, ...closing].join("\n\n");
}

/**
 * A finding in full, for the review's body or a comment.
 *
 * @param source left out by a pipeline's comment, which shows findings and does not publish them
 */
export function findingPassage(finding: Finding, blobUrl: string, source?: Source): Passage {
  const forAuthor = source ? [foldedPrompt(finding, source), ...linkToApp(finding, source)] : [];
  const opening = `${markers(finding)}\n\n${heading(finding)}`;
  return {
    findingId: finding.id,
    blocks: [opening, ...inView(finding, blobUrl), ...foldedDetails(finding), ...forAuthor, ...signature(finding)],
  };
}

/** Its label counts by priority, since it can hold a finding that decides the verdict. */
export function moreFindings(findings: Finding[], blobUrl: string, source?: Source): Section {
  const counts = PRIORITIES.flatMap((priority) => {
    const { length } = findings.filter((finding) => finding.priority === priority);
    return length > 0 ? `${length} ${priority}` : [];
  });
  return {
    fold: `More findings: ${counts.join(", ")}`,
    passages: findings.map((it) => findingPassage(it, blobUrl, source)),
  };
}

/**
 * A finding in full with its details in the open, for a file that may be read as plain text.
 *
 * @param blobUrl the reviewed commit's files on GitHub; null where they are not there
 */
export function findingBlocks(finding: Finding, blobUrl: string | null): string[] {
  return [heading(finding), ...inView(finding, blobUrl), ...details(finding)];
}

function markers(finding: Finding): string {
  return `${findingMarker(finding.id)}\n${traitsMarker(encodeTraits(traitsOf(finding)))}`;
}

function heading({ priority, title }: Finding): string {
  return `#### ${priority} · ${inertLine(title)}`;
}

function inView(finding: Finding, blobUrl: string | null): string[] {
  const { originalCode, body } = finding;
  const where = location(finding, blobUrl);
  return [
    ...(where === null ? [] : [where]),
    ...(originalCode ? codeBlocks(originalCode, languageOf(finding)) : []),
    ...inertBlocks(body),
    ...plainFix(finding),
    ...doubts(finding),
    ...proofBlocks(finding),
  ];
}

/** All of it is one code block, in which nothing is markup, and which GitHub gives a button to copy. */
function foldedPrompt(finding: Finding, { reviewed }: Source): string {
  const prompt = [
    `Verify and address 1 finding from a review of commit ${reviewed.headSha}.`,
    INSTRUCTIONS,
    defuseMarkers(promptBlock(finding, MAX_PROMPTED)),
  ].join("\n\n");
  return [PROMPT_OPENING, fenced(prompt, "text"), "</details>"].join("\n\n");
}

/** A post of ours without its prompts, which only repeat it and are meant for another agent. */
export function withoutPrompts(post: string): string {
  return post.replace(FOLDED_PROMPT, "");
}

function linkToApp({ id }: Finding, { reviewUrl }: Source): string[] {
  return reviewUrl ? [`[Open in Control Center](<${reviewUrl}?finding=${encodeURIComponent(id)}>)`] : [];
}

/** One block, so that a page break cannot fall inside the fold. What is too long for that stays in the open. */
function foldedDetails(finding: Finding): string[] {
  const blocks = details(finding);
  const opening = `<details><summary>Details · ${BUCKET_WORDS[finding.bucket]}</summary>`;
  const folded = [opening, ...blocks, "</details>"].join("\n\n");
  return folded.length <= MAX_BLOCK ? [folded] : blocks;
}

function details(finding: Finding): string[] {
  const trail = finding.trail.map((step) => `- ${inertLine(step)}`);
  return [...(trail.length > 0 ? ["Trail:", trail.join("\n")] : []), labels(finding), ...agreement(finding)];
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
  const file = `${blobUrl}/${path.split("/").map(encodeURIComponent).join("/")}`;
  const url = `${file}${RENDERED_FILE.test(path) ? "?plain=1" : ""}#L${lines.start}-L${lines.end}`;
  return `${codeSpan(path)}, [${lineWords(lines)}](<${url}>)`;
}

export function lineWords({ start, end }: Lines): string {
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

function agreement({ bucket, confirmations }: Finding): string[] {
  if (bucket === "unconfirmed") return ["> **Unconfirmed.** No second reviewer has confirmed this."];
  return confirmations.flatMap(({ author, reason }, index) =>
    quote(`${index === 0 ? "**Consensus.** Confirmed" : "Also confirmed"} by ${inertLine(author.name)}`, reason),
  );
}

/** What a peer holds against the finding as it is written. None of it is folded. */
function doubts({ confirmations, disputes, priority: own }: Finding): string[] {
  return [
    ...confirmations.flatMap(({ author, correction, priority }) => [
      ...(correction ? quote(`**Correction** by ${inertLine(author.name)}`, correction) : []),
      ...(priority && priority !== own ? [`> **Rated ${priority}** by ${inertLine(author.name)}.`] : []),
    ]),
    ...disputes.flatMap(({ author, reason }) => quote(`**Disputed** by ${inertLine(author.name)}`, reason)),
  ];
}

function quote(who: string, text: string): string[] {
  const blocks = inertBlocks(text);
  if (blocks.length === 0) return [`> ${who}.`];
  // Only a sentence can share the label's line: any other block must start its own.
  const isSentence = blocks.length === 1 && /^(\p{L}|`[^`]).*$/u.test(blocks.join(""));
  return isSentence ? [`> ${who}: ${blocks.join("")}`] : [`> ${who}:`, ...blocks];
}

function signature({ author }: Finding): string[] {
  return author.kind === "agent" ? [SIGNATURE] : [];
}

/** One block, so that a page break cannot fall inside the fold. */
export function proofBlocks(finding: Finding): string[] {
  const { proof } = finding;
  if (proof?.label === "not_reproduced") return ["> **Not reproduced.** A test that was written to show this passed."];
  if (proof?.label !== "reproduced" || !proof.test) return [];
  const { path, content, command } = proof.test;
  const folded = [
    `<details><summary>The test that reproduces it at ${shortSha(proof.headSha)}</summary>`,
    proof.runs.map(({ at, outcome }) => `- ${PLACE_WORDS[at]}: ${OUTCOME_WORDS[outcome]}`).join("\n"),
    `A model wrote it, so read it first. Save it as ${codeSpan(path)}:`,
    fenced(content.trimEnd(), languageOf(finding)),
    "Then run:",
    fenced(command, "sh"),
    "</details>",
  ];
  return [folded.join("\n\n")];
}
