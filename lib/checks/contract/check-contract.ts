import type { Check } from "@/lib/checks/check";
import type { ContractChange, Gap } from "@/lib/review/axes/check-report";
import type { ChangedFile } from "@/lib/review/diff";
import { redact } from "@/lib/secrets/redact";
import { stableId } from "@/lib/util/stable-id";
import type { ApiChange, Comparison } from "./comparison";
import { findSpecs } from "./openapi/find-specs";
import { SpecFiles } from "./spec-files";

const DATA_FILE = /\.(ya?ml|json)$/i;
/** Changed often and never part of a spec, so not worth a search of the repository. */
const TOOL_FILE = /^package\.json$|(^|\/)([jt]sconfig[^/]*\.json|\.github\/workflows\/.*|\.control-center\.yml)$/;
const GRAPHQL_FILE = /\.(graphqls?|gql)$/i;
const MAX_LISTED = 500;
const MAX_TEXT = 600;

/** Compares the OpenAPI, Swagger and GraphQL specs that the change affects. A parser loads only once one is found. */
export const checkContract: Check = async ({ checkout, signal }) => {
  const changed = (await checkout.changes()).filter(
    (file) =>
      file.skipReason !== "lock file" && !(TOOL_FILE.test(file.path) && TOOL_FILE.test(file.previousPath ?? file.path)),
  );
  const named = (pattern: RegExp): ChangedFile[] =>
    changed.filter((file) => pattern.test(file.path) || pattern.test(file.previousPath ?? ""));
  const sides = { base: new SpecFiles(checkout, "base", signal), head: new SpecFiles(checkout, "head", signal) };
  const comparisons: Comparison[] = [];

  const { candidates, gaps } = await findSpecs(checkout, sides, named(DATA_FILE));
  if (candidates.length > 0) {
    const { compareOpenApi } = await import("./openapi/compare-openapi");
    comparisons.push(...(await compareOpenApi(sides, candidates)));
  }
  const graphqlFiles = named(GRAPHQL_FILE);
  if (graphqlFiles.length > 0) {
    const { compareGraphql } = await import("./graphql/compare-graphql");
    comparisons.push(...(await compareGraphql(sides, graphqlFiles)));
  }

  const listed = comparisons.map(list);
  return {
    examined: comparisons.length,
    items: await Promise.all(
      listed
        .flatMap(({ items }) => items)
        .map(async (item) => ({
          ...item,
          location: await presentable(item.location),
          description: await presentable(item.description),
        })),
    ),
    gaps: await Promise.all(
      [...gaps, ...listed.flatMap((spec) => spec.gaps)].map(async (gap) => ({ ...gap, text: await redact(gap.text) })),
    ),
  };
};

/** Breaking changes first. Only those make a gap when there are too many to list. */
function list({ path, origin, changes, gaps }: Comparison): { items: ContractChange[]; gaps: Gap[] } {
  const toItem = ({ location, description, breaking, detail = "" }: ApiChange): ContractChange => {
    const id = stableId("contract", origin, location.replace(/\{[^{}]*\}/g, "{}"), description, detail);
    return { kind: "contract", id, path, location, description, breaking };
  };
  const all = [...new Map(changes.map(toItem).map((item) => [item.id, item])).values()].sort(
    (a, b) => a.location.localeCompare(b.location, "en") || a.description.localeCompare(b.description, "en"),
  );
  const breaking = all.filter((item) => item.breaking);
  const safe = all.filter((item) => !item.breaking);
  const items = [...breaking.slice(0, MAX_LISTED), ...safe.slice(0, MAX_LISTED)];
  if (safe.length > MAX_LISTED) {
    const description = `${safe.length - MAX_LISTED} more changes that break nothing are not listed.`;
    items.push(toItem({ location: "Whole spec", description, breaking: false }));
  }
  if (breaking.length <= MAX_LISTED) return { items, gaps };
  const overflow = {
    id: stableId("contract-overflow", ...breaking.map((item) => item.id)),
    text: `${path} has ${breaking.length} breaking changes, and only the first ${MAX_LISTED} are listed. Split the change, or compare the rest yourself and waive this.`,
  };
  return { items, gaps: [...gaps, overflow] };
}

/** Redacts before it shortens, since half a secret is no longer recognised. */
async function presentable(text: string): Promise<string> {
  const redacted = await redact(text);
  return redacted.length > MAX_TEXT ? `${redacted.slice(0, MAX_TEXT)}…` : redacted;
}
