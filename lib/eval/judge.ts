import { clip } from "@/lib/agents/prompts/clip";
import { describeChange } from "@/lib/agents/prompts/describe-change";
import { renderSlices } from "@/lib/agents/prompts/render-diff";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { readTools } from "@/lib/agents/tools/read-tools";
import { defineTool } from "@/lib/agents/tools/tool";
import { AppError } from "@/lib/app-error";
import { estimateTokens } from "@/lib/model/estimate-tokens";
import { byPath, type ChangedFile } from "@/lib/review/diff";
import type { Slice } from "@/lib/review/plan";
import { whole } from "@/lib/review/slices";
import { sumUsage } from "@/lib/review/usage";
import { redact } from "@/lib/secrets/redact";
import brief from "./briefs/judge.md";
import { bugPlace, type Bug } from "./cases";
import { runLoneAgent, type CaseContext } from "./lone-agent";
import { bugId, rulingsSchema, type Judgement, type ReportedFinding, type Rulings } from "./records";

const DIFF_SHARE_OF_CONTEXT = 0.35;
const MAX_FINDING_CHARACTERS = 6_000;

/** The judgement when no model is needed to decide it; otherwise null. */
export function foregoneJudgement(bugs: Bug[], findings: ReportedFinding[]): Judgement | null {
  if (findings.some(({ upFront }) => upFront || bugs.length > 0)) return null;
  return {
    bugs: bugs.map((_, index) => ({ bug_id: bugId(index), result: "missed", finding_ids: [], reason: "No findings." })),
    unmatched: [],
    usage: sumUsage([]),
  };
}

/** Throws `AppError` unless the judge ruled on everything. */
export async function judgeCase(context: CaseContext, bugs: Bug[], findings: ReportedFinding[]): Promise<Judgement> {
  const files = await context.checkout.changes();
  const named = new Set([...bugs, ...findings].map(({ path }) => path));
  const slices = slicesToShow(files, named, context.model.contextTokens * DIFF_SHARE_OF_CONTEXT);
  const change = describeChange({ title: context.title, description: "", files: byPath(files) }, slices);

  const recorded: Rulings[] = [];
  const record = defineTool({
    name: "record_judgement",
    description: "Record all of your rulings. Calling it again replaces them.",
    schema: rulingsSchema,
    records: true,
    run: async (rulings) => {
      recorded.push(checkRulings(rulings, bugs, findings));
      return "Recorded.";
    },
  });
  const { failure, usage } = await runLoneAgent(context, {
    agent: "judge",
    assignment: { task: "cross_check", findingIds: findings.map(({ id }) => id) },
    opening: [
      { role: "system", text: brief },
      { role: "user", text: `${change}\n\n${await describeLabels(bugs)}\n\n${describeReported(findings)}` },
    ],
    tools: [...readTools(context.checkout), record],
  });
  const rulings = recorded.at(-1);
  if (failure !== null || !rulings) throw new AppError("upstream", failure ?? "It finished without a judgement.");
  return { ...rulings, usage };
}

/** Whole files while they fit, the named ones first. The judge can read the others. */
function slicesToShow(files: ChangedFile[], named: Set<unknown>, room: number): Slice[] {
  const slices: Slice[] = [];
  const readable = files.filter(({ skipReason }) => skipReason === null);
  for (const file of readable.toSorted((a, b) => Number(named.has(b.path)) - Number(named.has(a.path)))) {
    const slice = whole(file);
    const tokens = estimateTokens(renderSlices([file], [slice]));
    if (tokens > room) continue;
    room -= tokens;
    slices.push(slice);
  }
  return slices;
}

async function describeLabels(bugs: Bug[]): Promise<string> {
  const entries = bugs.map((bug, index) => `${bugId(index)} at ${bugPlace(bug)}\n${bug.description}`);
  return `# Labelled bugs\n${bugs.length > 0 ? untrusted("labels", await redact(entries.join("\n\n"))) : "None."}`;
}

/** No author, cross-check or quoted code: those would tell which set-up filed it. */
function describeReported(findings: ReportedFinding[]): string {
  const entries = findings.map(({ id, upFront, kind, path, line, title, body }) => {
    const place = path === null ? "no file" : `${path}${line === null ? "" : `:${line}`}`;
    return `${id} (${upFront ? "up front" : "minor"}) ${kind} at ${place}\n${title}\n${clip(body, MAX_FINDING_CHARACTERS)}`;
  });
  return `# Findings\n${untrusted("findings", entries.join("\n\n---\n"))}`;
}

/** Returns the rulings that count, in the order of the bugs and findings. */
function checkRulings(rulings: Rulings, bugs: Bug[], findings: ReportedFinding[]): Rulings {
  const problems: string[] = [];
  const oneEach = <Entry>(ids: string[], entries: Entry[], idOf: (entry: Entry) => string, list: string): Entry[] =>
    ids.flatMap((id) => {
      const own = entries.filter((entry) => idOf(entry) === id);
      if (own.length !== 1) problems.push(`${id} needs exactly one entry in ${list}.`);
      return own;
    });

  const ruled = oneEach([...bugs.keys()].map(bugId), rulings.bugs, (entry) => entry.bug_id, "bugs");
  for (const { bug_id, result, finding_ids } of ruled) {
    if ((result === "missed") !== (finding_ids.length === 0)) {
      problems.push(`${bug_id} is ${result}, so it needs ${result === "missed" ? "no" : "at least one"} finding id.`);
    }
  }
  const matched = new Set(ruled.flatMap(({ finding_ids }) => finding_ids));
  for (const id of matched) {
    if (!findings.some((finding) => finding.id === id)) problems.push(`There is no finding ${id}.`);
  }
  const owed = findings.filter(({ id, upFront }) => upFront && !matched.has(id)).map(({ id }) => id);
  const unmatched = oneEach(owed, rulings.unmatched, (entry) => entry.finding_id, "unmatched");
  if (problems.length > 0) throw new AppError("invalid", `Nothing was recorded. ${problems.join(" ")}`);
  return { bugs: ruled, unmatched };
}
