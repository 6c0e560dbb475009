import type { ArtifactLocation, Fix, Location, Message, Result } from "sarif";
import { REDACTED } from "@/lib/review/diff";
import { CATEGORIES, isLive, type Finding, type Priority } from "@/lib/review/finding";
import { ranksOf } from "@/lib/review/ranking";
import { proofWords } from "@/lib/review/replay/proof";
import { groupBy } from "@/lib/util/collections";
import type { ExportedReview } from "./exported-review";

const LEVELS: Record<Priority, Result.level> = { P0: "error", P1: "error", P2: "warning", P3: "note" };

/** Even in plain text, SARIF reads `{0}` as a placeholder and `[a](b)` as a link. */
export function sarifMessage(text: string): Message {
  const unlinked = text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
  return { text: unlinked.replace(/[{}]/g, "$&$&") };
}

export function artifactAt(path: string): ArtifactLocation {
  return { uri: path.toWellFormed().split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}

/** A resolved finding is left out, which is how SARIF's readers learn that it is gone. */
export async function sarifResults({ findings, origin }: ExportedReview): Promise<Result[]> {
  const alike = groupBy(findings.toSorted(byPlace), anchorOf);
  const ranks = ranksOf(findings);
  const results = findings
    .filter(({ status }) => status !== "resolved")
    .map(async (finding): Promise<Result> => {
      const { id, kind, priority, category, confidence, bucket, upFront, author } = finding;
      const anchor = anchorOf(finding);
      const occurrence = (alike.get(anchor)?.indexOf(finding) ?? 0) + 1;
      return {
        ruleId: category,
        ruleIndex: CATEGORIES.indexOf(category),
        level: LEVELS[priority],
        message: sarifMessage(messageOf(finding)),
        locations: [locationOf(finding)],
        // Only a stored finding keeps its id from one review to the next.
        ...(origin && { fingerprints: { "findingId/v1": id } }),
        partialFingerprints: { "anchor/v1": `${await digest(anchor)}:${occurrence}` },
        suppressions: isLive(finding) ? [] : [{ kind: "external", justification: "Dismissed in triage." }],
        fixes: fixesOf(finding),
        properties: {
          kind,
          priority,
          confidence,
          bucket,
          rank: ranks.get(id),
          upFront,
          author: author.name,
          proof: finding.proof?.label,
        },
      };
    });
  return Promise.all(results);
}

function messageOf(finding: Finding): string {
  const { title, body, lines, originalCode, confirmations, disputes } = finding;
  const deleted =
    lines?.side === "base" && `On deleted code, from line ${lines.start} of the old version:\n${originalCode}`;
  const objections = disputes.map(({ author, reason }) => `Disputed by ${author.name}: ${reason}`);
  const corrections = confirmations.flatMap(({ author, correction, priority }) => [
    correction && `Correction by ${author.name}: ${correction}`,
    priority && priority !== finding.priority && `Rated ${priority} by ${author.name}.`,
  ]);
  const trail = finding.trail.map((step) => `- ${step}`).join("\n");
  return [title, body, finding.proof && proofWords(finding.proof), deleted, ...corrections, ...objections, trail]
    .filter(Boolean)
    .join("\n\n");
}

/** Deleted lines have no region in the reviewed commit, and a finding with no file stands at the repository's root. */
function locationOf({ path, lines, originalCode }: Finding): Location {
  const artifactLocation = artifactAt(path ?? ".");
  if (lines?.side !== "head") return { physicalLocation: { artifactLocation } };
  const snippet = originalCode === null ? undefined : { text: originalCode };
  return { physicalLocation: { artifactLocation, region: { startLine: lines.start, endLine: lines.end, snippet } } };
}

function fixesOf(finding: Finding): Fix[] {
  const { path, lines, suggestedCode: text } = finding;
  if (!isLive(finding) || path === null || lines?.side !== "head" || text === null || text.includes(REDACTED))
    return [];
  // A region of whole lines leaves out the last line break, which a deletion must take too.
  const replacement =
    text === ""
      ? { deletedRegion: { startLine: lines.start, endLine: lines.end + 1, endColumn: 1 } }
      : { deletedRegion: { startLine: lines.start, endLine: lines.end }, insertedContent: { text } };
  return [
    {
      description: { text: "Suggested fix" },
      artifactChanges: [{ artifactLocation: artifactAt(path), replacements: [replacement] }],
    },
  ];
}

/** What stays the same when lines move, code is indented anew or a model words the finding differently. */
function anchorOf({ path, category, originalCode, title }: Finding): string {
  return JSON.stringify([path, category, (originalCode ?? title).replace(/\s+/g, "")]);
}

function byPlace(a: Finding, b: Finding): number {
  return (a.lines?.start ?? 0) - (b.lines?.start ?? 0) || a.title.localeCompare(b.title, "en");
}

async function digest(text: string): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new DataView(hash).getBigUint64(0).toString(16).padStart(16, "0");
}
