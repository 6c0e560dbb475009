import { EVENT_WORDS, type TriggerRule } from "@/lib/review/pipelines/trigger";

export const FILTERS = [
  { name: "labels", label: "Labels", example: "needs-review" },
  { name: "repositories", label: "Repositories", example: "acme/*" },
  { name: "baseBranches", label: "Base branches", example: "main, release/*" },
  { name: "authors", label: "Authors", example: "!dependabot[bot]" },
  { name: "paths", label: "Paths", example: "src/**" },
] as const;

export const DRAFT_WORDS: Record<TriggerRule["draft"], string> = {
  any: "With drafts",
  no: "Without drafts",
  only: "Only drafts",
};

/** A comma within braces belongs to its glob. */
export function splitList(typed: string): string[] {
  return typed
    .split(/,(?![^{]*\})/)
    .map((item) => item.trim())
    .filter(Boolean);
}

export function describeRule(rule: TriggerRule): string {
  return [
    rule.event === "cron" ? `At ${rule.cron} (${rule.timeZone})` : EVENT_WORDS[rule.event],
    ...FILTERS.filter(({ name }) => rule[name].length > 0).map(
      ({ name, label }) => `${label}: ${rule[name].join(", ")}`,
    ),
    ...(rule.draft === "any" ? [] : [DRAFT_WORDS[rule.draft]]),
  ].join(" · ");
}
