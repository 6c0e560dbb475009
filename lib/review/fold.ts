import { isSerious, type Claim, type Filing, type Fold } from "./finding";

export function ruleMayFold({ priority, category }: Pick<Claim, "priority" | "category">): boolean {
  return priority !== "P0" && category !== "security";
}

/** Unchanged code never folds a P0 or P1, and a rule never folds a P0 or a security finding. */
export function mayFold(fold: Fold, claim: Pick<Claim, "priority" | "category">): boolean {
  return fold.by === "unchanged_code" ? !isSerious(claim) : ruleMayFold(claim);
}

/** A finding is folded only when every reviewer's statement of it is, and may be as it now stands. */
export function foldOf(shown: Claim, filings: Filing[]): Fold | null {
  const folds = filings.map((filing) =>
    filing.fold && mayFold(filing.fold, filing) && mayFold(filing.fold, shown) ? filing.fold : null,
  );
  return folds.includes(null) ? null : (folds.find((fold) => fold?.by === "rule") ?? folds[0] ?? null);
}
