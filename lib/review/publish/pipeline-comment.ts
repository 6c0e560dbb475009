import type { Assessment } from "@/lib/review/assess";
import { leavesIncomplete } from "@/lib/review/axes/axis";
import { isLive } from "@/lib/review/finding";
import { fill, placeholdersIn, type Placeholder } from "@/lib/review/pipelines/template";
import { shortSha } from "@/lib/util/format";
import { findingPassage, moreFindings } from "./finding-text";
import { inertBlocks, inertLine } from "./inert";
import { goesFolded, type Layout } from "./layout";
import { paginate, type Passage, type Section } from "./paginate";
import { coverageSections, listPassages, OUTCOME_WORDS, reasonLines } from "./summary";

const ONLY_A_HEADING = /^#{1,6} [^\n<]*$/;

/** All text must be redacted already. */
export interface CommentFacts {
  /** Of the commit as it stands now. */
  assessment: Assessment;
  /** The reviewers of the run itself. */
  roles: string[];
  layout: Layout;
  walkthrough: string | null;
  inputs: Record<string, string>;
  /** What each step said, by its id. */
  steps: Record<string, string>;
  pipeline: string;
  headSha: string;
  repositoryUrl: string;
}

/**
 * The comments that a template makes: one, unless it is too long. The template is an admin's own Markdown, and what is put
 * into it is disarmed. Whatever it leaves out, it names a Hold or a Block with its causes, and says what was not read or checked.
 */
export function commentPages(template: string, facts: CommentFacts): string[] {
  const { assessment, pipeline, headSha } = facts;
  const written = template.split(/\n\s*\n/);
  const saysWhy = written.flatMap(standingAlone).some(({ of, name }) => of === "review" && name === "verdict");
  if (assessment.verdict.outcome !== "ship" && !saysWhy)
    written.splice(ONLY_A_HEADING.test(written[0] ?? "") ? 1 : 0, 0, "{{verdict}}");
  const paragraphs = written.flatMap((paragraph): Section[] => {
    const alone = standingAlone(paragraph);
    if (alone.length > 0) return alone.flatMap((each) => sectionsOf(each, facts));
    return [{ passages: [{ blocks: [fill(paragraph, (each) => inertLine(textOf(each, facts)))] }] }];
  });
  const gaps = assessment.axes
    .filter((axis) => leavesIncomplete(axis) || (axis.axis === "coverage" && assessment.coverage.nothingRead))
    .map(({ axis, detail }) => (axis === "coverage" ? detail : `${axis}: ${detail}`));
  const closing = [
    ...(gaps.length > 0 ? [`**This review is incomplete.** ${inertLine(gaps.join(" "))}`] : []),
    `Posted by the Control Center pipeline \`${pipeline}\` · at ${shortSha(headSha)}`,
  ];
  const sections = [...paragraphs, ...coverageSections(assessment.coverage.files), { passages: [{ blocks: closing }] }];
  return paginate(sections).map(({ text }) => text);
}

/** Placeholders that have a paragraph to themselves are given in full. Within a sentence they are one line. */
function standingAlone(paragraph: string): Placeholder[] {
  return fill(paragraph, () => "").trim() === "" ? placeholdersIn(paragraph) : [];
}

function textOf({ of, name }: Placeholder, facts: CommentFacts): string {
  if (of !== "review") return (of === "input" ? facts.inputs : facts.steps)[name] ?? "";
  if (name === "walkthrough") return facts.walkthrough ?? "";
  const { outcome, incomplete } = facts.assessment.verdict;
  if (name === "verdict") return `${OUTCOME_WORDS[outcome]}${incomplete ? " (incomplete)" : ""}`;
  return (
    ownFindings(facts)
      .map(({ priority, title, bucket }) => `${priority} ${title}${bucket === "disputed" ? " (disputed)" : ""}`)
      .join("; ") || "none"
  );
}

function sectionsOf(placeholder: Placeholder, facts: CommentFacts): Section[] {
  if (placeholder.of !== "review" || placeholder.name === "walkthrough") {
    const blocks = inertBlocks(textOf(placeholder, facts));
    return blocks.length > 0 ? [{ passages: [{ blocks }] }] : [];
  }
  if (placeholder.name !== "verdict") return findingSections(facts);
  const verdict: Passage = { blocks: [`**Verdict: ${textOf(placeholder, facts)}**`] };
  return [{ passages: [verdict, ...listPassages(reasonLines(facts.assessment))] }];
}

function findingSections(facts: CommentFacts): Section[] {
  const findings = ownFindings(facts);
  if (findings.length === 0) return [{ passages: [{ blocks: ["These reviewers filed nothing in what they read."] }] }];
  const blobUrl = `${facts.repositoryUrl}/blob/${facts.headSha}`;
  const open = findings.filter((finding) => !goesFolded(finding, facts.layout));
  const folded = findings.filter((finding) => goesFolded(finding, facts.layout));
  return [{ passages: open.map((finding) => findingPassage(finding, blobUrl)) }, moreFindings(folded, blobUrl)];
}

/** Those of this pass's own reviewers. What others filed in the space still waits for a person to publish it. */
function ownFindings({ assessment, roles }: CommentFacts): Assessment["findings"] {
  return assessment.findings.filter(
    (finding) =>
      isLive(finding) && finding.filings.some(({ author }) => author.kind === "agent" && roles.includes(author.name)),
  );
}
