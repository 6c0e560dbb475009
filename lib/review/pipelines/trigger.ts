import { z } from "zod";
import { targetOf, type Graph } from "@/lib/review/graph";
import { matchScope } from "@/lib/util/path-globs";

export const PULL_EVENTS = ["opened", "ready", "pushed", "labelled", "merged"] as const;

const names = z.array(z.string().trim().min(1).max(300)).max(50).default([]);

/** When a pipeline starts by itself. Stored, so every added field needs a default. An empty filter lets all through. */
export const triggerRuleSchema = z.object({
  event: z.enum([...PULL_EVENTS, "cron"]),
  cron: z.string().trim().max(100).default(""),
  timeZone: z.string().trim().max(100).default("UTC"),
  labels: names,
  /** Each of these three takes globs, and `!name` for all but. */
  repositories: names,
  baseBranches: names,
  authors: names,
  draft: z.enum(["any", "no", "only"]).default("any"),
  paths: names,
  inputs: z.record(z.string(), z.string().max(20_000)).default({}),
});
export type TriggerRule = z.infer<typeof triggerRuleSchema>;

export interface PullFacts {
  state: "open" | "closed" | "merged";
  draft: boolean;
  headSha: string;
  baseRef: string;
  author: string;
  labels: string[];
  createdAt: Date;
}

/**
 * Whether the step from `before` to `after` is the rule's event. One that is seen for the first time counts as opened
 * only if it is newer than the trigger, so that adding a repository does not start a run for every old pull request.
 */
export function fires(
  { event, labels }: TriggerRule,
  since: Date,
  before: PullFacts | undefined,
  after: PullFacts,
): boolean {
  if (event === "merged") return after.state === "merged" && before?.state === "open";
  if (after.state !== "open" || event === "cron") return false;
  // GitHub's times have no fraction of a second.
  if (!before && after.createdAt.getTime() < since.getTime() - since.getMilliseconds()) return false;
  switch (event) {
    case "opened":
      return !before;
    case "ready":
      return !after.draft && (before?.draft ?? true);
    case "pushed":
      return before !== undefined && before.headSha !== after.headSha;
    case "labelled":
      return after.labels.some((label) => !before?.labels.includes(label) && admitsName(labels, label));
  }
}

/** All filters but that on paths, which needs the diff. */
export function admits(rule: TriggerRule, repository: string, { baseRef, author, draft }: PullFacts): boolean {
  const draftFits = rule.draft === "any" || draft === (rule.draft === "only");
  return (
    draftFits &&
    admitsName(rule.repositories, repository) &&
    admitsName(rule.baseBranches, baseRef) &&
    admitsName(rule.authors, author)
  );
}

/** Such a schedule is refused, both when it is added and when an edit gives its pipeline a coder. */
export function codesEverywhere(graph: Graph, { event, repositories }: TriggerRule): boolean {
  return targetOf(graph) === "repository" && event === "cron" && repositories.length === 0;
}

export function touches({ paths }: TriggerRule, changed: string[]): boolean {
  return paths.length === 0 || changed.some(matchScope(paths));
}

/** In any letter case, as GitHub has names. Only `*` is special, since a login may hold brackets. */
export function admitsName(patterns: string[], name: string): boolean {
  const matches = (pattern: string): boolean => {
    const [first = "", ...rest] = pattern.replace(/^!?@?/, "").toLowerCase().split("*");
    const text = name.toLowerCase();
    const last = rest.pop();
    if (last === undefined) return text === first;
    // The earliest fit of each part leaves the most for the next, so nothing is tried twice.
    let end = first.length;
    for (const part of rest) {
      const start = text.indexOf(part, end);
      if (start === -1) return false;
      end = start + part.length;
    }
    return text.startsWith(first) && text.slice(end).endsWith(last);
  };
  const wanted = patterns.filter((pattern) => !pattern.startsWith("!"));
  const unwanted = patterns.filter((pattern) => pattern.startsWith("!"));
  return (wanted.length === 0 || wanted.some(matches)) && !unwanted.some(matches);
}

export const EVENT_WORDS: Record<TriggerRule["event"], string> = {
  opened: "A pull request is opened",
  ready: "A pull request is ready for review",
  pushed: "A pull request is pushed to",
  labelled: "A pull request is labelled",
  merged: "A pull request is merged",
  cron: "On a schedule",
};
