import type { Checkout } from "@/lib/ports/checkout";
import { findQuote } from "@/lib/review/anchor";
import type { Filing } from "@/lib/review/finding";
import { pathOfEvidence, type FixCheck } from "@/lib/review/rereview/fix-check";
import { relocator, type Relocated } from "@/lib/review/rereview/relocate";
import { textAt, type Comparison } from "./compare-passes";

/**
 * The findings that a check closed on evidence which has changed since: their own code, or code that the check quoted.
 * A test may rest on any file, so it is run again after any edit by the author.
 *
 * @param places where each filing of the earlier pass stands now
 */
export async function outdatedFixes(
  places: Map<Filing, Relocated>,
  tree: Checkout,
  { earlierTree, deltas, withdrawn }: Comparison,
): Promise<Set<string>> {
  const onEditedCode = new Set(
    [...places].flatMap(([{ id, mergedInto }, { edited }]) => (edited === "elsewhere" ? [] : (mergedInto ?? id))),
  );
  const outdated = new Set<string>();
  for (const { id, state, mergedInto, past } of places.keys()) {
    const check = state === "resolved" && mergedInto === null ? past?.check : null;
    if (check?.result.status !== "closed" || check.headSha === tree.commits.headSha) continue;
    const mayFailAgain = check.byTest && deltas.size + withdrawn.length > 0;
    const standing = await Promise.all(check.evidence.map((piece) => stands(piece, earlierTree, tree)));
    if (onEditedCode.has(id) || mayFailAgain || standing.includes(false)) outdated.add(id);
  }
  return outdated;
}

/** The lines in a ref are those of the commit that was checked, so the quote is looked for, and every copy must stand. */
async function stands(
  evidence: FixCheck["evidence"][number],
  earlierTree: Checkout | null,
  tree: Checkout,
): Promise<boolean> {
  const path = pathOfEvidence(evidence);
  if (evidence.code === null) return (await tree.contentId(path, "head")) === null;
  const [before, after] = await Promise.all([textAt(earlierTree, path), textAt(tree, path)]);
  const relocate = relocator({ path, before, after }, []);
  const copies = findQuote(before ?? "", evidence.code).map(({ start, end, code }) =>
    relocate({ path, lines: { side: "head", start, end }, originalCode: code, suggestedCode: null }),
  );
  return copies.length > 0 && copies.every(({ edited }) => edited === "elsewhere");
}
