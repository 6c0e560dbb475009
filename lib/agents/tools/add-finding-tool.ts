import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { FindingStore } from "@/lib/ports/store";
import { sameDefect } from "@/lib/review/duplicates";
import {
  claimSchema,
  findingWith,
  isSerious,
  weightiestPost,
  type Finding,
  type Fold,
  type Place,
  type RaisedIn,
  type Rating,
  type Statement,
} from "@/lib/review/finding";
import { mayFold } from "@/lib/review/fold";
import { governs, type LearnedRule } from "@/lib/review/learned-rule";
import { filingArguments } from "@/lib/review/node-arguments";
import { strictestFirst } from "@/lib/review/rating";
import { effectOfRepeat, findEarlier, isWorseAndSerious, restates } from "@/lib/review/rereview/identity";
import { matchGlobs } from "@/lib/util/path-globs";
import { placeFinding } from "./place-finding";
import { defineTool, type Tool } from "./tool";

export const ADD_FINDING = "add_review_node";

/** The start of the answer when a new finding is guessed to repeat a dismissed one. */
export const TAKEN_FOR_DISMISSED = "This was taken for";

const NOT_EARLIER = "none";

const IF_ANOTHER = `If yours is another defect, file it again with earlier_finding "${NOT_EARLIER}".`;
const MAX_TRAIL_STEPS = 20;

const addSchema = filingArguments.extend({
  fix: z.string().trim().max(10_000).optional(),
  trail: z.array(z.string().trim().max(10_000)).max(MAX_TRAIL_STEPS).optional(),
  earlier_finding: z.string().optional().describe("Only where earlier findings are listed."),
  learned_rule: z.string().optional().describe("Only where learned rules are listed."),
});

/** Offered only with a conversation, so that a review without one is asked in the words that were measured. */
const citingSchema = addSchema.extend({
  raised_in: z.string().optional().describe("The id of the post in which a person raised or defended this defect."),
});

type Cited = Statement & { raisedIn?: RaisedIn };

export interface FilingContext {
  store: Pick<FindingStore, "filingsBy" | "saveFiling" | "withdrawFiling">;
  checkout: Checkout;
  /** Bound here, so that no argument can claim to be someone else. */
  agent: string;
  /** Globs of the files that it may file on; none means any, or no file. */
  scope: string[];
  model: string;
  learnedRules: LearnedRule[];
  /** The posts by people that the reviewer was shown, by their ids in its prompt. */
  citable?: Map<string, RaisedIn>;
  /** The findings of earlier passes, as they stand now, and where a repeat of one goes. A replay knows of none. */
  earlier: { findings(): Promise<Finding[]>; store: FindingStore } | null;
  /** Whether an earlier pass read this code, and the author has not changed it since. */
  isSettled(place: Place): boolean;
}

export function addFindingTool(context: FilingContext): Tool {
  const { store, checkout, agent, model, citable } = context;
  const filedHere = new Set<string>();

  async function file(
    args: z.output<typeof addSchema>,
    raisedIn: RaisedIn | undefined,
    callKey: string,
  ): Promise<string> {
    const body = [args.body, args.fix && `**Fix:** ${args.fix}`].filter(Boolean).join("\n\n");
    const claim = claimSchema.safeParse({ ...args, body });
    if (!claim.success) throw new AppError("invalid", "The body and the fix are too long together.");
    const statement = {
      ...claim.data,
      trail: args.trail?.filter(Boolean),
      raisedIn,
      ...(await placeFinding(checkout, args)),
    };
    if (context.scope.length > 0 && !matchGlobs(context.scope)(statement.path ?? "")) {
      throw new AppError(
        "invalid",
        `Nothing was filed: your findings must be in a file that matches ${context.scope.join(", ")}.`,
      );
    }
    const named = args.earlier_finding?.trim().toLowerCase();
    const earlier = identify(statement, named, (await context.earlier?.findings()) ?? []);
    if (earlier?.status === "dismissed" && !findingWith([earlier], named ?? null) && !restates(statement, earlier)) {
      return `${TAKEN_FOR_DISMISSED} ${earlier.id} ("${earlier.title}"), which a person dismissed, and was not filed. ${IF_ANOTHER}`;
    }
    if (earlier && context.earlier)
      return repeat({ ...context, store: context.earlier.store }, statement, earlier, callKey);

    const own = (await store.filingsBy(agent, statement.path)).find(
      (other) => !other.past && sameDefect(other, statement),
    );
    const id = own?.id ?? callKey;
    // Within one conversation, an agent may lower its own rating as a correction. Another conversation never saw the
    // first rating, so it cannot correct it. Nor can one who names a post: words alone soften nothing.
    const post = weightiestPost([raisedIn, own?.raisedIn]);
    const mayLower = filedHere.has(id) && !post;
    const rated = { ...statement, ...stricterRating(statement, mayLower ? undefined : own), raisedIn: post };
    await store.saveFiling({ ...rated, id, agent, model, fold: foldFor(context, rated, args.learned_rule) });
    if (id === callKey) filedHere.add(id);
    const lines = statement.lines ? ` at ${statement.path}:${statement.lines.start}-${statement.lines.end}` : "";
    return `${id === callKey ? "Filed" : "Updated"} ${id}${lines}.`;
  }

  const tool = {
    name: ADD_FINDING,
    description: "File one finding. Filing the same one again updates it.",
    records: true,
  };
  if (!citable?.size)
    return defineTool({ ...tool, schema: addSchema, run: (args, callKey) => file(args, undefined, callKey) });
  return defineTool({
    ...tool,
    schema: citingSchema,
    async run(args, callKey) {
      const named = args.raised_in?.trim().toLowerCase() ?? "";
      const raisedIn = citable.get(named);
      // A wrong id is no reason to refuse: the finding would be lost, or kept as unplaced and too unsure to block.
      const answer = await file(args, raisedIn, callKey);
      return raisedIn || named === "" ? answer : `${answer} raised_in was left out: no person's post has that id.`;
    },
  });
}

function identify(statement: Statement, named: string | undefined, earlier: Finding[]): Finding | undefined {
  const stated = findingWith(earlier, named ?? null);
  if (stated) return stated;
  if (named === NOT_EARLIER) return earlier.find((finding) => restates(statement, finding));
  const match = findEarlier(statement, earlier);
  if (match?.status !== "dismissed" || restates(statement, match)) return match;
  const ofAnotherSort = isSerious(statement) && match.filings.every(({ category }) => category !== statement.category);
  if (!ofAnotherSort && !isWorseAndSerious(statement, match)) return match;
  throw new AppError(
    "invalid",
    `A person dismissed ${match.id} on these lines ("${match.title}"). File yours again: with that id as earlier_finding if it is that defect, and with "${NOT_EARLIER}" if it is another.`,
  );
}

/**
 * Reporting a finding again can reopen it or raise its severity, but never lower it: only a check or a person closes
 * one.
 */
async function repeat(
  { store, agent, model }: FilingContext & { store: FindingStore },
  statement: Cited,
  finding: Finding,
  callKey: string,
): Promise<string> {
  const effect = effectOfRepeat(statement, finding);
  if (effect === "stay_dismissed")
    return `This is ${finding.id} ("${finding.title}"), which a person dismissed. It stays dismissed. ${IF_ANOTHER}`;
  // Do this before storing the statement. Afterwards, a retry following a crash could not tell that the new one was
  // more severe.
  await store.markFoundAgain(finding.id, { worse: isWorseAndSerious(statement, finding) });
  const own = finding.filings.find(({ author }) => author.kind === "agent" && author.name === agent);
  const softer = own !== undefined && strictestFirst(statement, own) >= 0;
  const raisedIn = weightiestPost([statement.raisedIn, own?.raisedIn]);
  if (!softer || effect === "reopen" || finding.past?.codeChanged || raisedIn?.url !== own?.raisedIn?.url) {
    const id = own?.id ?? callKey;
    await store.saveFiling({
      ...statement,
      ...stricterRating(statement, own),
      raisedIn,
      id,
      agent,
      model,
      fold: own?.fold ?? finding.fold,
    });
    if (!own) await store.merge([{ filingId: id, into: finding.id }]);
  }
  return `This is the earlier finding ${finding.id} ("${finding.title}"), which is open. ${IF_ANOTHER}`;
}

function stricterRating(stated: Rating, earlier: Rating | undefined): Rating {
  const { kind, priority, confidence } = earlier && strictestFirst(stated, earlier) >= 0 ? earlier : stated;
  return { kind, priority, confidence };
}

function foldFor(
  { learnedRules, isSettled }: FilingContext,
  statement: Statement,
  ruleId: string | undefined,
): Fold | null {
  const rule = learnedRules.find(({ id }) => id === ruleId);
  const folds: Fold[] = [
    ...(rule && governs(rule, statement.path) ? [{ by: "rule" as const, ruleId: rule.id, text: rule.text }] : []),
    ...(isSettled(statement) ? [{ by: "unchanged_code" as const }] : []),
  ];
  return folds.find((fold) => mayFold(fold, statement)) ?? null;
}
