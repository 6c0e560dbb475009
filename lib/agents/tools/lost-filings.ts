import { z } from "zod";
import { clip } from "@/lib/agents/prompts/clip";
import type { Turn } from "@/lib/agents/turns";
import { AppError } from "@/lib/app-error";
import { wordOverlap } from "@/lib/review/duplicates";
import { CATEGORIES, KINDS, NO_PLACE, PRIORITIES, priorityRank, type Claim, type Priority } from "@/lib/review/finding";
import { fenced } from "@/lib/review/publish/fence";
import { parseJson } from "@/lib/util/parse-json";
import { stableId } from "@/lib/util/stable-id";
import { ADD_FINDING, TAKEN_FOR_DISMISSED, type FilingContext } from "./add-finding-tool";
import { FINISH, finishSchema, type Ending } from "./ending";
import { parseArguments, toolSpec } from "./tool";

/** Too low to block, since the code behind an unplaced finding was never located. */
const UNPLACED_CONFIDENCE = 0.5;
/** The default for an unreadable priority. It is high, since the finding may have been serious. */
const UNKNOWN_PRIORITY: Priority = "P1";
const SIMILAR_TITLES = 0.7;

const NOT_FILED = "Not finished: these findings were not filed.";
const WRITTEN_AS_TEXT = `It was not a call of ${ADD_FINDING}.`;

const FIELDS = ["title", "priority", "kind", "category", "body", "file_path", "original_code"] as const;
type Field = (typeof FIELDS)[number];
/** The readable fields of a finding that a model tried to file. */
type Draft = Partial<Record<Field, string>>;

interface Attempt {
  draft: Draft;
  turn: number;
  /** Null if it was filed. */
  error: string | null;
}

interface LostFiling extends Attempt {
  /** What the model names to withdraw it. */
  label: string;
}

const withdrawingSchema = finishSchema.extend({
  withdraw: z.array(z.string()).optional().describe("The id or title of each finding of yours that was a mistake."),
});

/**
 * A reviewer's `finish`. It asks once about each finding that the reviewer tried to file and did not. Whatever is then
 * neither filed nor withdrawn is stored as unplaced, also when the reviewer fails. What it filed and withdrew is removed.
 */
export function reviewEnding({ store, checkout, agent, model }: FilingContext): Ending {
  return {
    name: FINISH.name,
    spec: () => toolSpec(FINISH.name, FINISH.spec().description, withdrawingSchema),
    async read(argumentsJson, turns) {
      const { summary, confidence } = parseArguments(withdrawingSchema, argumentsJson);
      const lastAsked = turns.findLastIndex(({ calls }) => calls.some(({ error }) => error?.startsWith(NOT_FILED)));
      const lost = lostFilings(turns);
      if (lost.every(({ turn }) => turn <= lastAsked)) {
        if (isFirstGuess(turns))
          throw new AppError("invalid", "Not finished: read this turn's answers, and then finish.");
        return { summary, confidence };
      }
      const rows = lost.map(({ label, draft }) => `${label}: ${clip(draft.title ?? "(no title could be read)", 200)}`);
      const advice = `File each with ${ADD_FINDING} under the same title, or give its label in finish's "withdraw" if you no longer hold it. Any other is shown as unplaced.`;
      throw new AppError("invalid", [NOT_FILED, advice, ...rows].join("\n"));
    },
    async close(turns, agentRunId) {
      for (const id of withdrawnFilings(turns)) await store.withdrawFiling(id);
      for (const lost of lostFilings(turns)) {
        const named = lost.draft.file_path?.replace(/^\.\//, "");
        const path = (await checkout.listFiles("head")).find((file) => file === named) ?? null;
        const id = stableId(agentRunId, lost.label);
        await store.saveFiling({ ...unplacedClaim(lost), ...NO_PLACE, path, id, agent, model, fold: null });
      }
    },
  };
}

/**
 * Whether the last turn is the first in which a finding was guessed to repeat a dismissed one. Only the reviewer can
 * correct that guess.
 */
function isFirstGuess(turns: Turn[]): boolean {
  return (
    turns.findIndex(({ calls }) => calls.some(({ answer }) => answer.startsWith(TAKEN_FOR_DISMISSED))) ===
    turns.length - 1
  );
}

function lostFilings(turns: Turn[]): LostFiling[] {
  const filed: Draft[] = [];
  let lost: LostFiling[] = [];
  let labels = 0;
  for (const attempt of turns.flatMap(attemptsIn)) {
    const { draft, turn, error } = attempt;
    const repeated = lost.filter((other) => isRepeatOf(other, attempt));
    const same = repeated.find((other) => !isInAnotherFile(other.draft, draft)) ?? repeated[0];
    if (error === null) {
      filed.push(draft);
      const earlier = lost.filter((other) => other.turn < turn);
      const mended =
        same ??
        earlier.find((other) => isReworded(other.draft, draft)) ??
        earlier.find((other) => other.turn === turn - 1 && !other.draft.title);
      lost = lost.filter((other) => other !== mended);
    } else if (same) {
      Object.assign(same, { error, draft: { ...same.draft, ...draft } });
    } else if (!filed.some((other) => covers(other, draft))) {
      lost.push({ ...attempt, label: `U${++labels}` });
    }
  }
  const withdrawn = turns.flatMap(withdrawnIn);
  return lost.filter(({ label }) => !withdrawn.includes(label.toLowerCase()));
}

function attemptsIn({ text, calls }: Turn, turn: number): Attempt[] {
  const strays = (said: string, error: string): Attempt[] =>
    draftsIn(said)
      .filter(({ title, priority }) => (title && priority) || said.includes(ADD_FINDING))
      .map((draft) => ({ draft, turn, error }));
  const called = calls.flatMap(({ name, arguments: args, error }) => {
    if (name === ADD_FINDING) return draftsOfCall(args).map((draft) => ({ draft, turn, error }));
    return error !== null || name === FINISH.name ? strays(args, WRITTEN_AS_TEXT) : [];
  });
  return [...called, ...strays(text, WRITTEN_AS_TEXT)];
}

/** The labels, ids and titles that a turn withdraws, in lower case. */
function withdrawnIn({ calls }: Turn): string[] {
  return calls
    .flatMap(({ name, arguments: args }) => (name === FINISH.name ? [objectIn(args)?.withdraw ?? []].flat() : []))
    .map((entry) => String(entry).trim().toLowerCase())
    .flatMap((entry) => [entry, ...(entry.match(/\bu\d+\b/g) ?? [])]);
}

/** Only what this conversation filed, and did not file again afterwards. A title counts only if it names one finding. */
function withdrawnFilings(turns: Turn[]): string[] {
  const titles = new Map<string, string | undefined>();
  const withdrawn = new Set<string>();
  for (const turn of turns) {
    for (const { name, arguments: args, answer } of turn.calls) {
      const [, act, id = ""] = /^(Filed|Updated) (\w+)/.exec(name === ADD_FINDING ? answer : "") ?? [];
      if (act === "Filed" || titles.has(id)) titles.set(id, String(objectIn(args)?.title).trim().toLowerCase());
      withdrawn.delete(id);
    }
    for (const entry of withdrawnIn(turn)) {
      const [only, ...others] = [...titles].filter(([id, title]) => id === entry || title === entry);
      if (only && others.length === 0) withdrawn.add(only[0]);
    }
  }
  return [...withdrawn];
}

function objectIn(json: string): Record<string, unknown> | undefined {
  return z.looseObject({}).safeParse(parseJson(json)).data;
}

/** Several, where a model sent a list of findings or ran their objects together. */
function draftsOfCall(argumentsJson: string): Draft[] {
  const given = objectIn(argumentsJson) ?? {};
  if (given.title === undefined && prioritiesIn(argumentsJson).length > 1) return draftsIn(argumentsJson);
  const fields = FIELDS.flatMap((field) => (typeof given[field] === "string" ? [[field, given[field].trim()]] : []));
  return [{ ...draftsIn(argumentsJson)[0], ...Object.fromEntries(fields) }];
}

/** Reads filings out of broken JSON, and out of the markup in which models write a call as text. */
function draftsIn(text: string): Draft[] {
  const values = new Map(FIELDS.map((field) => [field, valuesIn(text, field)]));
  const priorities = prioritiesIn(text);
  const count = Math.max(values.get("title")?.length ?? 0, priorities.length);
  return Array.from({ length: count }, (_, index) => {
    // If some drafts lack a field, the values cannot be matched to drafts. All drafts then get the strictest priority.
    const own = [...values].flatMap(([field, all]) =>
      all.length === count || field === "title" ? [[field, all[index]]] : [],
    );
    return { priority: priorities.toSorted()[0], ...Object.fromEntries(own) };
  });
}

/** Matches `"title": "…"`, `title='…'`, `title: …`, `<parameter=title>…` and `<arg_key>title</arg_key><arg_value>…`. */
function valuesIn(text: string, field: Field): string[] {
  const name = String.raw`(?<![/\w])${field}["'*]{0,2}(?:</arg_key>\s{0,9}<arg_value)?[ ]?[:=>](?:\*\*)?\s{0,9}`;
  const pattern = new RegExp(String.raw`${name}(?:"((?:[^"\\]|\\.){1,4000})|'([^'\n]{1,4000})|([^<\n]{1,4000}))`, "gi");
  const plain = text.includes(`\\"${field}\\"`) ? text.replaceAll('\\"', '"') : text;
  return [...plain.matchAll(pattern)].map(([, json, quoted, bare]) =>
    String(json === undefined ? (quoted ?? bare) : (parseJson(`"${json}"`) ?? json)).trim(),
  );
}

function prioritiesIn(text: string): Priority[] {
  return valuesIn(text, "priority").flatMap((value) => priorityIn(value) ?? []);
}

function priorityIn(stated: string | undefined): Priority | undefined {
  if (stated && /^\W*(critical|blocker)/i.test(stated)) return "P0";
  return PRIORITIES.find((priority) => stated?.slice(0, 8).toUpperCase().includes(priority));
}

function isSameTitle(a: Draft, b: Draft): boolean {
  return wordOverlap(a.title ?? "", b.title ?? "") === 1;
}

/** A later turn may mend the path or the rating. Within one turn, one title can stand for several findings. */
function isRepeatOf(lost: Attempt, { draft, turn }: Attempt): boolean {
  return lost.turn < turn ? isSameTitle(lost.draft, draft) : Boolean(draft.title) && covers(draft, lost.draft);
}

/** Whether `a` can replace `b` without losing anything. */
function covers(a: Draft, b: Draft): boolean {
  return isSameTitle(a, b) && !isInAnotherFile(a, b) && !isStricter(b, a);
}

/** A path may be missing, or have `./` or markup around it. */
function isInAnotherFile({ file_path: a = "" }: Draft, { file_path: b = "" }: Draft): boolean {
  const segments = (path: string): string => `/${path.replace(/^\W+|\b\W+$/g, "")}`;
  return a !== "" && b !== "" && !segments(a).endsWith(segments(b)) && !segments(b).endsWith(segments(a));
}

function isReworded(a: Draft, b: Draft): boolean {
  if (a.body && a.body === b.body) return true;
  return a.file_path === b.file_path && wordOverlap(a.title ?? "", b.title ?? "") >= SIMILAR_TITLES;
}

function isStricter(a: Draft, b: Draft): boolean {
  const rankOf = ({ priority }: Draft): number => priorityRank(priorityIn(priority) ?? UNKNOWN_PRIORITY);
  return rankOf(a) < rankOf(b);
}

function unplacedClaim({ draft, error }: LostFiling): Claim {
  const quote = draft.original_code && `It quoted:\n${fenced(clip(draft.original_code, 2_000))}`;
  const note = `The reviewer tried to file this finding, could not, and did not withdraw it. The cause:\n${fenced(clip(error ?? "", 500))}`;
  return {
    kind: KINDS.find((kind) => kind === draft.kind?.toLowerCase()) ?? "bug",
    priority: priorityIn(draft.priority) ?? UNKNOWN_PRIORITY,
    category: CATEGORIES.find((category) => category === draft.category?.toLowerCase()) ?? "correctness",
    title: `Unplaced: ${clip(draft.title || "a finding that could not be read", 280)}`,
    body: [clip(draft.body ?? "", 10_000), quote, note].filter(Boolean).join("\n\n"),
    confidence: UNPLACED_CONFIDENCE,
  };
}
