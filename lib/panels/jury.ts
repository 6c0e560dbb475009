import { z } from "zod";
import { describeChange } from "@/lib/agents/prompts/describe-change";
import { describeRules } from "@/lib/agents/prompts/describe-rules";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { agentStarter, askAgent } from "@/lib/agents/start-agent";
import { AppError } from "@/lib/app-error";
import type { Message } from "@/lib/ports/model";
import { byPath } from "@/lib/review/diff";
import { issueSchema, juryReport, VOTES, type Ballot, type JuryReport } from "@/lib/review/panels/jury";
import type { CodeSubject, JurySubject } from "@/lib/review/panels/jury-subject";
import { whole } from "@/lib/review/slices";
import { filteredChanges, loadRules } from "@/lib/rules/load-rules";
import { redact } from "@/lib/secrets/redact";
import brief from "./briefs/juror.md";
import { requireFit } from "./fit";
import { BALLOT_RULES, JURORS, type Juror } from "./jurors";
import { languageRule, MAX_PANEL_TURNS, toolsOf, type PanelContext } from "./panel-context";

const MAX_RULE_CHARACTERS = 20_000;
const DIFF_MARKS = "Each line of the diff starts with its number and a mark: + added, - deleted, or a space.";

const inCapitals = (said: unknown): unknown => (typeof said === "string" ? said.toUpperCase() : said);
const ballotSchema = z.object({
  vote: z.preprocess(inCapitals, z.enum(VOTES)),
  reason: z.string().trim().min(1).max(4_000),
  issues: z.array(issueSchema).max(30).default([]),
});
const BALLOTS = {
  code: ballotSchema,
  plan: ballotSchema.extend({ vote: z.preprocess(inCapitals, z.enum(["PASS", "FAIL"])) }),
};

/**
 * Three jurors vote independently, and code counts the votes. Throws an `AppError`, before any is asked, for a subject
 * that is empty or too large.
 */
export async function runJury(subject: JurySubject, context: PanelContext): Promise<JuryReport> {
  const { mode } = subject;
  const describe =
    mode === "plan"
      ? (): string => `# The plan\n${untrusted("plan", subject.plan)}`
      : await describeCode(subject, context);
  const seats = await Promise.all(
    JURORS[mode].map(async (juror, seat) => {
      const on = await context.modelFor(juror.runsAs);
      const opening = openingOf(juror, subject, describe(seat), context);
      if (mode === "plan") requireFit("The plan", opening, on, "judge it in parts");
      else requireFit("The change", opening, on, "ask about one finding");
      return { juror, on, opening };
    }),
  );

  const start = await agentStarter(context);
  const ballots = seats.map(async ({ juror: { name }, on, opening }): Promise<Ballot> => {
    const { answer, failure } = await askAgent(
      start,
      {
        agent: `${name} juror`,
        on,
        assignment: { task: "vote" },
        opening,
        tools: toolsOf(context),
        maxTurns: MAX_PANEL_TURNS,
      },
      { name: "cast_vote", description: "Cast your one vote, which ends your work.", schema: BALLOTS[mode] },
    );
    return { juror: name, ...(answer ?? { vote: null, reason: failure, issues: [] }) };
  });
  // A plan's author is assumed to think that it passes.
  return juryReport(mode, await Promise.all(ballots), mode === "plan" ? "PASS" : subject.stance);
}

function openingOf(
  { name, question }: Juror,
  subject: JurySubject,
  material: string,
  context: PanelContext,
): Message[] {
  const rules = BALLOT_RULES[subject.mode === "plan" ? "plan" : subject.on];
  return [
    { role: "system", text: `${brief}\n${languageRule(context)}` },
    { role: "user", text: material },
    { role: "user", text: `Your role: ${name}.\n\nYour question: ${question}\n\n${rules}` },
  ];
}

export async function planSubject(text: string): Promise<Extract<JurySubject, { mode: "plan" }>> {
  if (text.trim() === "") throw new AppError("invalid", "The plan is empty, so there is nothing to judge.");
  return { mode: "plan", plan: await redact(text.replace(/\r\n?/g, "\n")) };
}

async function describeCode(
  { path, claims }: CodeSubject,
  { checkout, settings }: PanelContext,
): Promise<(seat: number) => string> {
  if (!checkout) throw new Error("A jury on code needs a checkout.");
  const [files, rules] = await Promise.all([filteredChanges(checkout), loadRules(checkout)]);

  const readable = files.filter(({ skipReason }) => skipReason === null);
  if (readable.length === 0) {
    const cause = files.length === 0 ? "The change is empty" : "A rule skips every file of the change";
    throw new AppError("invalid", `${cause}, so there is nothing to judge.`);
  }
  const shown = readable.filter((file) => path === null || file.path === path);
  const governing = describeRules(
    rules.rules,
    shown.map((file) => file.path),
    MAX_RULE_CHARACTERS,
  );
  return (seat) =>
    [
      governing,
      DIFF_MARKS,
      describeChange({ ...settings, files: byPath(files) }, inOrderOf(seat, shown).map(whole)),
      claims.length > 0 && `# What reviewers claim\n${untrusted("claims", inOrderOf(seat, claims).join("\n\n---\n"))}`,
    ]
      .filter(Boolean)
      .join("\n\n");
}

/** As given, backwards, and from the middle, so that no item is first or last for everyone. */
function inOrderOf<Item>(seat: number, items: Item[]): Item[] {
  if (seat < 2) return seat === 0 ? items : items.toReversed();
  const middle = Math.floor(items.length / 2);
  return [...items.slice(middle), ...items.slice(0, middle)];
}
