import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { Filing, Finding } from "@/lib/review/finding";

const SHORT_ID_LENGTH = 7;
const SHORTEST_TYPED = 4;

export function shortId(id: string): string {
  return id.slice(0, SHORT_ID_LENGTH);
}

/** The ids of the findings that a typed id may mean. A filing's id stays good after it was merged into another. */
export function findingIdsFor(typed: string, filings: Filing[]): string[] {
  const start = typed.trim().toLowerCase();
  const matches = start.length < SHORTEST_TYPED ? [] : filings.filter(({ id }) => id.startsWith(start));
  return [...new Set(matches.map(({ id, mergedInto }) => mergedInto ?? id))];
}

/**
 * Reads `--finding`. It is checked before the review, so that a slip costs nothing. Null where nothing is named.
 *
 * @param known the filings that the review builds on; no other id can have been seen yet
 */
export async function namedFindings(
  names: string[] | undefined,
  checkout: Checkout,
  known: Filing[],
): Promise<((finding: Finding) => boolean) | null> {
  if (!names) return null;
  const files = new Set(await checkout.listFiles("head"));
  const paths = new Set<string | null>();
  const ids = new Set<string>();
  for (const name of names) {
    const path = name.trim().replace(/^\.\//, "");
    const [id, ...others] = findingIdsFor(name, known);
    if (files.has(path)) paths.add(path);
    else if (others.length > 0) throw ambiguous(name);
    else if (id) ids.add(id);
    else
      throw new AppError(
        "not_found",
        `--finding ${name} is neither a file, from the repository's root, nor a finding that is remembered for this branch with these options.`,
      );
  }
  return ({ path, filings }) => paths.has(path) || filings.some(({ id }) => ids.has(id));
}

export function ambiguous(typed: string): AppError {
  return new AppError(
    "invalid",
    `Several findings start with ${typed}. Give more of the id; --format json has it all.`,
  );
}
