import { groupBy } from "@/lib/util/collections";
import { plural } from "@/lib/util/format";
import type { AgentRunSummary } from "./agent-run";
import type { AxisResult } from "./axes/axis";
import { MAX_LINE_CHARACTERS } from "./bulk-data";
import type { ChangedFile } from "./diff";
import type { ReviewerRole } from "./levels";
import type { Enlisted, PassPlan, Slice } from "./plan";
import { sizeOf, subtractSlices } from "./slices";

export interface FileCoverage {
  path: string;
  state: "reviewed" | "skipped" | "unreviewed";
  reason?: string;
  /** Of a reviewed file: what a rule left out of it, or that it is not UTF-8. */
  note?: string;
}

export interface ReviewerCoverage {
  role: ReviewerRole;
  /** Set for a `reviewer` step, which owes only the files in its scope. */
  node?: string;
  /** What this reviewer has not read to the end. */
  owed: Slice[];
  /** Why, when something is owed. */
  problem: string | null;
  /** The mean of what it stated on finishing. */
  confidence: number | null;
}

export const SPECIALISTS = ["security", "performance"] as const satisfies ReviewerRole[];
type Specialist = (typeof SPECIALISTS)[number];

export interface Coverage {
  axis: AxisResult;
  files: FileCoverage[];
  reviewers: ReviewerCoverage[];
  nothingRead: boolean;
  /** The specialists who read the whole change, whether the level, a pipeline or a person sent them. */
  specialists: Specialist[];
}

export function plannedFile(file: ChangedFile): PassPlan["files"][number] {
  const { path, skipReason, leftOut, encoding, tooLong } = file;
  const planned = { path, skipReason, size: sizeOf(file) };
  if (skipReason) return planned;
  const note = [
    leftOut && `left out by rule: ${leftOut}`,
    encoding === "UTF-16" && "the file is UTF-16, not UTF-8, so no code is suggested for it",
    encoding === "not UTF-8" && "the file is not UTF-8, so no code is suggested for lines with other bytes than ASCII",
  ]
    .filter(Boolean)
    .join("; ");
  const limit = MAX_LINE_CHARACTERS.toLocaleString("en-US");
  const obstacle =
    tooLong &&
    `line ${tooLong.line} is too long to read: ${plural(tooLong.characters, "character")}, where the limit is ${limit}`;
  return { ...planned, ...(note && { note }), ...(obstacle && { obstacle }) };
}

export function fileNotes(files: FileCoverage[]): string[] {
  return files.flatMap(({ path, note }) => (note ? `${path}: ${note}` : []));
}

/** @param runs oldest first */
export function computeCoverage(plan: PassPlan, runs: AgentRunSummary[]): Coverage {
  const reviews = runs.filter(({ assignment }) => assignment.task === "review" || assignment.task === "step");
  const reviewers = [
    ...plan.reviewers.map((role) =>
      reviewerCoverage(
        role,
        plan,
        reviews.filter(({ agent, assignment }) => agent === role && assignment.task === "review"),
      ),
    ),
    ...plan.enlisted.map((step) => stepCoverage(step, plan, reviews)),
  ];
  const inSomeScope = new Set(plan.enlisted.flatMap(({ paths }) => paths));
  const owing = reviewers.filter(({ owed }) => owed.length > 0);
  const owedBy = groupBy(
    owing.flatMap(({ role, owed }) => [...new Set(owed.map(({ path }) => path))].map((path) => ({ role, path }))),
    ({ path }) => path,
  );
  const files = plan.files.map(({ path, skipReason, note, obstacle }): FileCoverage => {
    if (skipReason === "mistaken path filter") return { path, state: "unreviewed", reason: skipReason };
    if (skipReason) return { path, state: "skipped", reason: skipReason };
    if (obstacle) return { path, state: "unreviewed", reason: obstacle };
    if (plan.reviewers.length === 0 && !inSomeScope.has(path))
      return { path, state: "unreviewed", reason: "in no reviewer's scope" };
    const roles = owedBy.get(path)?.map(({ role }) => role);
    return roles
      ? { path, state: "unreviewed", reason: `not read by ${roles.join(", ")}` }
      : { path, state: "reviewed", ...(note && { note }) };
  });
  const readEarlier = plan.since?.readers.some(({ read }) => read.length > 0) ?? false;
  const outOfBudget = reviews.some(({ outcome }) => outcome?.status === "failed" && outcome.cause === "budget");
  const noModelAnswered = !readEarlier && !outOfBudget && reviews.every(({ turns }) => turns === 0);
  const axis: AxisResult = { axis: "coverage", gated: true, ...judge(plan, files, owing, noModelAnswered) };
  return {
    axis,
    files,
    reviewers,
    specialists: SPECIALISTS.filter((role) => readEverything(role, plan, runs)),
    nothingRead: !readEarlier && !reviews.some(({ outcome }) => outcome?.status === "finished"),
  };
}

function judge(
  plan: PassPlan,
  files: FileCoverage[],
  owing: ReviewerCoverage[],
  noModelAnswered: boolean,
): Pick<AxisResult, "result" | "detail" | "remedy"> {
  const count = (wanted: FileCoverage["state"]): number => files.filter(({ state }) => state === wanted).length;
  const skipped = count("skipped");
  if (owing.length > 0) {
    const causes = [...groupBy(owing, ({ problem }) => problem)]
      .map(([problem, group]) => `${group.map(({ role }) => role).join(", ")}: ${problem}`)
      .join(" ");
    const remedy = "Have the reviewers finish. This gate cannot be waived.";
    if (noModelAnswered)
      return { result: "unavailable", remedy, detail: `No model answered, so nothing was read. ${causes}` };
    const share = `${count("unreviewed")} of ${plural(files.length - skipped, "file")}`;
    return { result: "partial", remedy, detail: `${share} not read by every reviewer. ${causes}` };
  }
  const inDoubt = files.filter(({ reason }) => reason === "mistaken path filter").length;
  if (inDoubt > 0) {
    const detail = `Nobody read ${plural(inDoubt, "file")} that a mistake in .control-center.yml may be meant to exclude.`;
    return { result: "partial", detail, remedy: "Mend that file on the base branch, and review again." };
  }
  const [blocked, ...alsoBlocked] = plan.files.filter(({ obstacle }) => obstacle);
  if (blocked) {
    const others = alsoBlocked.length > 0 ? ` The same goes for ${plural(alsoBlocked.length, "other file")}.` : "";
    return {
      result: "partial",
      detail: `In ${blocked.path}, ${blocked.obstacle}.${others}`,
      remedy: "Break the line up, or on the base branch mark the file linguist-generated or list it in paths.exclude.",
    };
  }
  if (count("unreviewed") > 0) {
    const detail = `No reviewer of this pipeline was given ${plural(count("unreviewed"), "file")}.`;
    return { result: "partial", detail, remedy: "Run a review of the whole change." };
  }
  if (files.length === 0) return { result: "pass", detail: "Nothing was read: the change has no files." };
  if (skipped === files.length)
    return { result: "pass", detail: "Nothing was read: a rule skipped every changed file." };
  const aside = skipped > 0 ? `; ${skipped} skipped by rule` : "";
  return { result: "pass", detail: `${plural(count("reviewed"), "file")} read by every reviewer${aside}.` };
}

/** From the files and not from the groups, so that a fault in packing shows as a gap. */
function everythingIn({ files }: PassPlan): Slice[] {
  return files.flatMap(({ path, size, skipReason }) => (skipReason ? [] : { path, from: 0, to: size }));
}

function readEverything(role: ReviewerRole, plan: PassPlan, runs: AgentRunSummary[]): boolean {
  const now = runs.flatMap(({ agent, assignment, outcome }) =>
    agent === role && "slices" in assignment && outcome?.status === "finished" ? assignment.slices : [],
  );
  const read = [...slicesReadBy(role, plan, []), ...now];
  return read.length > 0 && subtractSlices(everythingIn(plan), read).length === 0;
}

function reviewerCoverage(role: ReviewerRole, plan: PassPlan, runs: AgentRunSummary[]): ReviewerCoverage {
  const outcomes = runs.flatMap(({ outcome }) => outcome ?? []);
  const owed = subtractSlices(everythingIn(plan), slicesReadBy(role, plan, runs));
  const problem = outcomes.findLast((outcome) => outcome.status === "failed")?.message ?? "It did not finish.";
  const confidences = outcomes.flatMap((outcome) => (outcome.status === "finished" ? (outcome.confidence ?? []) : []));
  const earlierConfidence =
    owed.length === 0 ? plan.since?.readers.find((reader) => reader.role === role)?.confidence : null;
  const total = confidences.reduce((sum, value) => sum + value, 0);
  return {
    role,
    owed,
    problem: owed.length > 0 ? problem : null,
    confidence: confidences.length > 0 ? total / confidences.length : (earlierConfidence ?? null),
  };
}

function stepCoverage({ node, role, paths }: Enlisted, plan: PassPlan, runs: AgentRunSummary[]): ReviewerCoverage {
  const inScope = new Set(paths);
  const own = runs.flatMap((run) =>
    run.assignment.task === "step" && run.assignment.node === node
      ? { ...run, assignment: { ...run.assignment, task: "review" as const } }
      : [],
  );
  return {
    node,
    ...reviewerCoverage(role, { ...plan, since: null, files: plan.files.filter(({ path }) => inScope.has(path)) }, own),
  };
}

/** What the agent of a `reviewer` step saw through to the end. */
export function slicesReadIn(node: string, runs: AgentRunSummary[]): Slice[] {
  return runs.flatMap(({ assignment, outcome }) =>
    assignment.task === "step" && assignment.node === node && outcome?.status === "finished" ? assignment.slices : [],
  );
}

/** What a reviewer was shown and saw through to the end, in this pass or unchanged in an earlier one. */
export function slicesReadBy(role: ReviewerRole, { since }: PassPlan, runs: AgentRunSummary[]): Slice[] {
  const now = runs.flatMap(({ agent, assignment, outcome }) =>
    agent === role && assignment.task === "review" && outcome?.status === "finished" ? assignment.slices : [],
  );
  return [...(since?.readers.find((reader) => reader.role === role)?.read ?? []), ...now];
}
