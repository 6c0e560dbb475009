import type { Checkout } from "@/lib/ports/checkout";
import type { CarriedFiling } from "@/lib/ports/store";
import { anchorQuote } from "@/lib/review/anchor";
import type { ChangedFile } from "@/lib/review/diff";
import { NEARNESS, NO_PLACE, type Filing, type Nearness, type Place } from "@/lib/review/finding";
import { isDistinctive, relocator, type Relocated } from "@/lib/review/rereview/relocate";
import { groupBy } from "@/lib/util/collections";
import { textAt, type Comparison } from "./compare-passes";
import { outdatedFixes } from "./outdated-fixes";

/** Gives every filing of the earlier pass its place in this one, whatever its state, so that none loses its identity. */
export async function carryOver(filings: Filing[], tree: Checkout, comparison: Comparison): Promise<CarriedFiling[]> {
  const changes = await tree.changes();
  const namesNow = new Map([
    ...changes.flatMap(({ path, previousPath }) => (previousPath ? [[previousPath, path] as const] : [])),
    ...[...comparison.pairs].map(([path, earlier]) => [earlier.path, path] as const),
  ]);
  const edited = changes.filter(({ path }) => comparison.deltas.has(path));
  const places = new Map<Filing, Relocated>();
  for (const [earlierPath, inFile] of groupBy(filings, ({ path }) => path)) {
    let relocate = (_place: Place): Relocated => ({ ...NO_PLACE, edited: "elsewhere" });
    if (earlierPath !== null) {
      const path = namesNow.get(earlierPath) ?? earlierPath;
      const [before, after] = await Promise.all([textAt(comparison.earlierTree, earlierPath), textAt(tree, path)]);
      relocate = relocator({ path, before, after }, changes);
    }
    for (const filing of inFile) {
      const nearby = relocate(filing);
      const moved = nearby.edited === "on" ? await inAnotherFile(filing, tree, edited, comparison) : null;
      places.set(filing, moved ?? nearby);
    }
  }

  const outdated = await outdatedFixes(places, tree, comparison);
  const dismissed = new Set(filings.filter(({ state }) => state === "dismissed").map(({ id }) => id));
  // An edit is stored on a finding's first filing, but was written for the lines of whichever one is shown.
  const rewritten = new Set(
    [...places].flatMap(([filing, place]) =>
      place.originalCode === filing.originalCode ? [] : (filing.mergedInto ?? filing.id),
    ),
  );
  return [...places].map(([filing, { edited: now, ...place }]) => {
    const sameCode = !rewritten.has(filing.id);
    const reopens = outdated.has(filing.id);
    const before = editedBefore(filing, dismissed.has(filing.mergedInto ?? filing.id));
    const stillUnchecked = filing.past?.fixOutdated && !filing.past.check && filing.past.foundAgain === "no";
    const past = {
      codeChanged: now === "on" || reopens || (filing.past?.codeChanged ?? false),
      edited: NEARNESS.indexOf(now) > NEARNESS.indexOf(before) ? now : before,
      fixOutdated: reopens || stillUnchecked === true,
      outdatedSuggestion: outdatedSuggestion(filing, place, sameCode),
      foundAgain: "no" as const,
      check: reopens ? null : (filing.past?.check ?? null),
    };
    return { id: filing.id, ...place, past, reopens, sameCode };
  });
}

/** A person's latest suggestion, if it no longer fits. An agent's is simply dropped. */
function outdatedSuggestion(filing: Filing, now: Place, sameCode: boolean): string | undefined {
  const edited = filing.edit?.suggestedCode;
  if (edited != null) return sameCode ? undefined : edited;
  const wasOffered = filing.author.kind === "person" && edited === undefined;
  const lost = wasOffered && now.suggestedCode === null ? filing.suggestedCode : null;
  return lost ?? filing.past?.outdatedSuggestion;
}

/** A reviewer who met a finding again, or a person who dismissed it, spoke of its code as it was by then. */
function editedBefore({ past }: Filing, dismissed: boolean): Nearness {
  if (!past || past.foundAgain !== "no") return "elsewhere";
  if (past.codeChanged) return "on";
  return dismissed && past.edited === "on" ? "elsewhere" : (past.edited ?? "elsewhere");
}

/** Code that the author moved shows among the lines that another file has gained. */
async function inAnotherFile(
  filing: Filing,
  tree: Checkout,
  edited: ChangedFile[],
  { pairs }: Comparison,
): Promise<Relocated | null> {
  const quote = filing.originalCode;
  if (quote === null || filing.lines?.side !== "head" || !isDistinctive(quote)) return null;
  const longest = quote
    .split("\n")
    .map((line) => line.trim())
    .sort((a, b) => b.length - a.length)[0];
  const adds = (file: ChangedFile | undefined): boolean =>
    file?.hunks.some(({ lines }) => lines.some((line) => line.startsWith("+") && line.slice(1).trim() === longest)) ??
    false;
  for (const { path, hunks } of edited.filter((file) => adds(file) && !adds(pairs.get(file.path)))) {
    const place = anchorQuote({
      path,
      headText: await textAt(tree, path),
      hunks,
      quote,
      lineHint: null,
      suggestedCode: filing.suggestedCode,
    });
    if (place?.lines?.side === "head") return { ...place, edited: "beside" };
  }
  return null;
}
