import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Policy } from "@/lib/review/policy";

const LIST = new Intl.ListFormat("en-GB");
const fields = z.record(z.string(), z.unknown()).catch({});
const names = z.array(z.string()).catch([]);

export function inWords(identifier: string): string {
  return identifier
    .toLowerCase()
    .replaceAll("_", " ")
    .replace(/\bapi\b/, "API");
}

/** Gives nothing where the change makes no difference. */
type Wording = (from: unknown, to: unknown) => string[];

const DOLLARS: Intl.NumberFormatOptions = { style: "currency", currency: "USD", maximumFractionDigits: 6 };

function changed(what: string, format?: Intl.NumberFormatOptions): Wording {
  const shown = (value: unknown): string =>
    typeof value === "number" ? value.toLocaleString("en-US", format) : String(value || "none");
  return (from, to) => [`changed ${what} from ${shown(from)} to ${shown(to)}`];
}

function switched(what: string): Wording {
  return (_from, to) => [`switched ${to ? "on" : "off"} ${what}`];
}

function gates(verb: string, before: unknown, after: unknown): string[] {
  const added = names.parse(after).filter((gate) => !names.parse(before).includes(gate));
  return added.length > 0 ? [`${verb} the ${LIST.format(added.map(inWords))} gate${added.length > 1 ? "s" : ""}`] : [];
}

const POLICY_WORDS: Record<keyof Policy, Wording> = {
  level: changed("the review level"),
  gates: (from, to) => [...gates("added", from, to), ...gates("removed", to, from)],
  juryOnDoubt: switched("juries on doubtful gates"),
  proveSerious: switched("proofs of P0 and P1 bugs"),
  keepThreadsCurrent: switched("keeping published threads current"),
  layout: (_from, to) => [
    `chose inline comments on ${to === "up_front_inline" ? "only what is up front" : "every finding"}`,
  ],
  ciLogins: (_from, to) => [`set the CI identities to ${(Array.isArray(to) && to.join(", ")) || "none"}`],
  language: changed("the language"),
  tokenBudget: changed("the token budget of a review"),
  costBudget: changed("the cost budget of a review", DOLLARS),
  dailyTokenBudget: changed("the daily token budget"),
  dailyCostBudget: changed("the daily cost budget", DOLLARS),
};

export function policyChanges({ from, to }: { from?: unknown; to?: unknown }): string {
  const [before, after] = [fields.parse(from), fields.parse(to)];
  const changes = Object.entries(POLICY_WORDS).flatMap(([key, wording]) =>
    isDeepStrictEqual(before[key], after[key]) ? [] : wording(before[key], after[key]),
  );
  return LIST.format(changes) || "saved the policy unchanged";
}

export function priceChanges({ from, to }: { from?: unknown; to?: unknown }): string {
  const [before, after] = [fields.parse(fields.parse(from).models), fields.parse(fields.parse(to).models)];
  const models = Object.keys({ ...before, ...after }).filter((it) => !isDeepStrictEqual(before[it], after[it]));
  if (models.length === 0) return "saved the prices unchanged";
  return `changed the price${models.length > 1 ? "s" : ""} of ${LIST.format(models)}`;
}
