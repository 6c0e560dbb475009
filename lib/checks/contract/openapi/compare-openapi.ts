import { AppError } from "@/lib/app-error";
import type { Gap } from "@/lib/review/axes/check-report";
import type { ApiChange, Comparison } from "@/lib/checks/contract/comparison";
import type { Sides } from "@/lib/checks/contract/spec-files";
import { stableId } from "@/lib/util/stable-id";
import { diffApi } from "./diff-api";
import type { Candidate } from "./find-specs";
import { loadSpec, type Spec } from "./load-spec";
import type { Api } from "./read-api";
import { faultsOnlyIn, type Fault } from "./validate";

const NO_API: Api = { title: "", basePaths: [], operations: new Map(), faults: [] };

export async function compareOpenApi(sides: Sides, candidates: Candidate[]): Promise<Comparison[]> {
  const comparisons: Comparison[] = [];
  const deleted: Spec[] = [];
  const added = new Set<Spec>();
  for (const { base, head } of candidates) {
    const before = base === null ? null : await loadSpec(sides.base, base, false);
    const after = head === null ? null : await loadSpec(sides.head, head, before !== null);
    if (before && after) comparisons.push(await compare(sides, after.path, before, after));
    else if (before) deleted.push(before);
    else if (after) added.add(after);
  }

  // Git sees no rename in a spec that was converted or rewritten as it moved.
  const moves = deleted
    .flatMap((before) => [...added].map((after) => ({ before, after, score: likeness(before, after) })))
    .filter(({ score }) => score >= 0.5)
    .sort((a, b) => b.score - a.score);
  const successors = new Map<Spec, Spec>();
  for (const { before, after } of moves)
    if (!successors.has(before) && added.delete(after)) successors.set(before, after);
  for (const before of deleted) {
    const after = successors.get(before);
    comparisons.push(await compare(sides, (after ?? before).path, before, after));
  }
  for (const after of added) comparisons.push(await compare(sides, after.path, undefined, after));
  return comparisons;
}

function likeness(before: Spec, after: Spec): number {
  const stem = ({ path }: Spec): string => path.replace(/\.[^./]*$/, "");
  const endpoints = [...(before.api?.operations.keys() ?? [])];
  const kept = endpoints.filter((key) => after.api?.operations.has(key)).length / (endpoints.length || 1);
  const sameTitle = before.api !== null && before.api.title === after.api?.title;
  return kept + Number(stem(before) === stem(after)) + Number(sameTitle) / 2;
}

async function compare(sides: Sides, path: string, before?: Spec, after?: Spec): Promise<Comparison> {
  const uncompared = { path, origin: before?.path ?? path, changes: [] };
  const contents = async (): Promise<string[]> => [
    ...(await sides.base.contentIds(before?.files ?? [])),
    ...(await sides.head.contentIds(after?.files ?? [])),
  ];
  const unreadable = [...(before?.gaps ?? []), ...(after?.gaps ?? [])];
  if (unreadable.length > 0) {
    // Neither side was compared, so a waiver has to end when either changes.
    const both = await contents();
    return { ...uncompared, gaps: unreadable.map((gap) => ({ ...gap, id: stableId(gap.id, ...both) })) };
  }
  try {
    const changes = await diffApi(before?.api ?? NO_API, after?.api ?? NO_API, sides.head.signal);
    const [had, has] = [before?.api?.faults ?? [], after?.api?.faults ?? []];
    return {
      ...uncompared,
      changes: [...changes, ...(after ? faultsOnlyIn(had, has).map(mended) : [])],
      gaps: [...(before && after ? outsideGaps(before, after) : []), ...invalidGaps(path, faultsOnlyIn(has, had))],
    };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const id = stableId("contract-gap", path, ...(await contents()));
    return { ...uncompared, gaps: [{ id, text: `${path} cannot be compared. ${error.message}` }] };
  }
}

/** Only for the faults that the change brings in: an old one would hold back every later change to the spec. */
function invalidGaps(path: string, faults: Fault[]): Gap[] {
  if (faults.length === 0) return [];
  const named = faults
    .slice(0, 3)
    .map(({ written, place, expected }) => `\`${written}\` at ${place} must be ${expected}`);
  const more = faults.length > 3 ? `; and ${faults.length - 3} more` : "";
  const id = stableId("contract-invalid", path, ...faults.map(({ written }) => written).sort());
  return [
    {
      id,
      text: `${path} is invalid: ${named.join("; ")}${more}. Correct it, since tools may read it otherwise than it is meant.`,
    },
  ];
}

function mended({ written, place }: Fault): ApiChange {
  return { location: place, description: `The invalid \`${written}\` is gone.`, breaking: false };
}

/** An address that both sides use is taken to mean the same on both. */
function outsideGaps(before: Spec, after: Spec): Gap[] {
  const differing = [...before.outside, ...after.outside]
    .filter((address) => before.outside.has(address) !== after.outside.has(address))
    .sort();
  if (differing.length === 0) return [];
  const more = differing.length > 3 ? `, and ${differing.length - 3} more` : "";
  const text = `${after.path} adds or drops a $ref that leads outside the repository and is never fetched: ${differing.slice(0, 3).join(", ")}${more}. Commit a copy and refer to that, or compare it yourself and waive this.`;
  return [{ id: stableId("contract-outside", before.path, ...differing), text }];
}
