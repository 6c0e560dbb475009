import { untrusted } from "@/lib/agents/prompts/untrusted";
import { agentStarter } from "@/lib/agents/start-agent";
import { AppError } from "@/lib/app-error";
import type { AgentModel } from "@/lib/ports/ports";
import { LEAD } from "@/lib/review/levels";
import { mergeItems, type BraintrustReport, type Raised } from "@/lib/review/panels/braintrust";
import { lensesOf, type BraintrustOptions, type Lens } from "@/lib/review/panels/lenses";
import { braintrustMarkdown } from "@/lib/review/panels/panel-markdown";
import { weightOf } from "@/lib/review/panels/severity";
import { askAdvisor } from "./advisor";
import { requireFit } from "./fit";
import { Forks } from "./forks";
import type { PanelContext } from "./panel-context";
import { requireSubject, type Transcript } from "./transcripts/transcript";

const MAX_REFUTED = 5;
const NOT_FORKED =
  "The subject is a document, and was not forked from a conversation: the lenses know none of the discussion behind it.";
const CHECK_SYNTHESIS =
  "A panel reviewed this discussion, and made the report below. Is a ruling wrong, or was something important missed?";

export interface BraintrustContext extends PanelContext {
  /** For a lens that was given a model of its own. */
  modelOf(choice: Pick<Lens, "endpoint" | "model">): Promise<AgentModel>;
}

/** Throws an `AppError`, before any lens is asked, for a subject that is empty, a diff or too large. */
export async function runBraintrust(
  transcript: Transcript,
  options: BraintrustOptions,
  context: BraintrustContext,
): Promise<BraintrustReport> {
  const { messages, forked } = transcript;
  requireSubject(messages);
  const own = await context.modelFor(LEAD);
  const seats = await Promise.all(
    lensesOf(options).map(async (lens) => ({
      lens,
      on: lens.endpoint || lens.model ? await context.modelOf(lens) : own,
    })),
  );
  for (const { on } of [{ on: own }, ...seats]) {
    requireFit(forked ? "The conversation" : "The document", messages, on, "give a shorter one");
  }

  const start = await agentStarter(context);
  const forks = new Forks(messages, own, start, context);
  const answers = await Promise.all(
    seats.map(async (seat) => ({ ...seat, ...(await forks.throughLens(seat.lens, seat.on, options.refuteFirst)) })),
  );
  const lenses = answers.map(({ lens, on, answer, failure }) => ({
    name: lens.name,
    model: on.model.name,
    failure,
    noneBecause: answer?.none_because ?? null,
  }));
  const raised = answers.flatMap(({ lens, answer }, fork) =>
    (answer?.items ?? []).map((item, index): Raised => ({
      ...item,
      id: `${fork + 1}.${index + 1}`,
      lens: lens.name,
      refutation: null,
    })),
  );

  const failures = options.depth === "thorough" ? await refuteKeyItems(raised, forks) : [];
  const synthesis = raised.length > 0 ? await forks.synthesize(raised, options.revise) : null;
  if (synthesis?.failure)
    failures.push(`The synthesis did not finish, so the items are neither merged nor decided. ${synthesis.failure}`);
  const said = synthesis?.answer ?? null;
  const report = (advice: string | null): BraintrustReport => ({
    kind: "braintrust",
    depth: options.depth,
    forked,
    lenses,
    advice,
    incomplete: failures.length > 0 || lenses.some(({ failure }) => failure),
    summary: said?.summary ?? summaryWithoutSynthesis(lenses, raised),
    items: mergeItems(raised, said),
    conflicts: said?.conflicts ?? [],
    revisedText: (options.revise && said?.revised_text) || null,
    notes: [...failures, ...(forked ? [] : [NOT_FORKED]), ...transcript.notes, ...blindSpots(lenses)],
  });
  if (!options.advisor || lenses.every(({ failure }) => failure)) return report(null);

  const question = `${CHECK_SYNTHESIS}\n\n${untrusted("report", braintrustMarkdown(report(null)))}`;
  const advice = await askAdvisor({ messages, question, on: own }, start, context).catch((error: unknown) => {
    if (!(error instanceof AppError)) throw error;
    return { answer: null, failure: error.message };
  });
  if (advice.failure) failures.push(`The advisor did not finish. ${advice.failure}`);
  return report(advice.answer?.advice ?? null);
}

/** Gives each of the worst items to a fresh fork, and records its answer on the item. Returns what went wrong. */
async function refuteKeyItems(raised: Raised[], forks: Forks): Promise<string[]> {
  const key = raised
    .filter(({ severity }) => severity !== "low")
    .sort((a, b) => weightOf(b.severity) - weightOf(a.severity));
  const failures = key.slice(0, MAX_REFUTED).map(async (item) => {
    const { answer, failure } = await forks.refute(item);
    item.refutation = answer;
    return failure ? [`Nobody tried to refute "${item.title}". ${failure}`] : [];
  });
  return (await Promise.all(failures)).flat();
}

function summaryWithoutSynthesis(lenses: BraintrustReport["lenses"], raised: Raised[]): string {
  const failed = lenses.filter(({ failure }) => failure).length;
  if (failed === lenses.length) return "Every lens failed, so nothing was reviewed.";
  if (raised.length > 0) return "These are the lenses' items as they were raised.";
  return failed > 0 ? "The lenses that finished raised nothing, but not all finished." : "No lens raised anything.";
}

function blindSpots(lenses: BraintrustReport["lenses"]): string[] {
  const models = new Set(lenses.map(({ model }) => model));
  if (models.size > 1 && models.size === lenses.length) return [];
  const who = models.size === 1 ? "Every lens ran on one model" : "Some lenses ran on the same model";
  return [
    `${who}. Forks of one model share its blind spots, so their agreement is weaker than it looks. A lens can be given to another vendor's model.`,
  ];
}
