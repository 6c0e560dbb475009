import { AppError } from "@/lib/app-error";
import type { Checkout, SearchResult } from "@/lib/ports/checkout";
import type { Gap } from "@/lib/review/axes/check-report";
import type { ChangedFile, Side } from "@/lib/review/diff";
import type { Sides } from "@/lib/checks/contract/spec-files";
import { stableId } from "@/lib/util/stable-id";
import { referencedFiles } from "./referenced-files";
import { identifiedIn, unfollowedGap, type Identified } from "./unfollowed";

const VERSION_FIELD = `(openapi|swagger)["']? *: *["']?[23]`;
const ID_FIELD = `[$]id["']? *:`;
const MAX_MATCHES = 1000;

/** A file that may be a spec, by its path on each side where it exists. */
export type Candidate = Record<Side, string | null>;

/** The files with a version field that changed, or that refer to a file that did. It parses nothing. */
export async function findSpecs(
  checkout: Checkout,
  sides: Sides,
  changed: ChangedFile[],
): Promise<{ candidates: Candidate[]; gaps: Gap[] }> {
  if (changed.length === 0) return { candidates: [], gaps: [] };
  const touched = changed.map((file) => ({
    base: file.status === "added" ? null : (file.previousPath ?? file.path),
    head: file.status === "deleted" ? null : file.path,
  }));
  const touchedPaths = new Set(touched.flatMap(({ base, head }) => [base, head]));
  const extensions = new Set(["yaml", "yml", "json", ...changed.map((file) => file.path.split(".").at(-1))]);
  const glob = `**/*.{${[...extensions].filter((extension) => /^(ya?ml|json)$/i.test(extension ?? "")).join(",")}}`;
  let isCutShort = false;
  async function search(pattern: string, at: Side): Promise<Set<string>> {
    const { matches, truncated } = await checkout
      .search({ pattern, regex: true, glob, at, limit: MAX_MATCHES })
      .catch((error: unknown): SearchResult => {
        if (error instanceof AppError && error.code === "too_large")
          return { matches: [], truncated: true, total: 0, isExact: false };
        throw error;
      });
    isCutShort ||= truncated;
    return new Set(matches.map((match) => match.path));
  }
  const [atBase, atHead] = await Promise.all([search(VERSION_FIELD, "base"), search(VERSION_FIELD, "head")]);
  for (const { path, previousPath, skipReason, formatNote } of changed) {
    if (skipReason !== "binary" && !formatNote?.includes("UTF-16")) continue;
    if (await hidesVersionField(checkout, previousPath ?? path, "base")) atBase.add(previousPath ?? path);
    if (await hidesVersionField(checkout, path, "head")) atHead.add(path);
  }

  const candidates: Candidate[] = touched.filter((file) => atBase.has(file.base ?? "") || atHead.has(file.head ?? ""));
  for (const path of atHead) {
    if (touchedPaths.has(path)) continue;
    const referenced = await referencedFiles(sides.head, path);
    if ([...referenced.keys()].some((file) => touchedPaths.has(file))) candidates.push({ base: path, head: path });
  }

  let identified: Promise<Identified[]> | undefined;
  const findIdentified = async (): Promise<Identified[]> => [
    ...(await identifiedIn(sides.head, [...(await search(ID_FIELD, "head"))])),
    // The change may have taken an `$id` away.
    ...(await identifiedIn(
      sides.base,
      touched.flatMap(({ base }) => base ?? []),
    )),
  ];
  const gaps: Gap[] = [];
  for (const path of atHead) {
    const gap = await unfollowedGap(sides.head, path, touchedPaths, () => (identified ??= findIdentified()));
    if (gap) gaps.push(gap);
  }
  if (!isCutShort) return { candidates, gaps };
  const gap = {
    id: stableId("contract-search", ...(await sides.head.contentIds(changed.map((file) => file.path)))),
    text: `The search for specs stopped at its limit of time or of ${MAX_MATCHES} matches, so some were not looked at. Compare the ones that this change affects yourself, and waive this.`,
  };
  return { candidates, gaps: [...gaps, gap] };
}

/** The search passes over a file with NULs, which is how a spec in UTF-16 without a BOM would go unnoticed. */
async function hidesVersionField(checkout: Checkout, path: string, at: Side): Promise<boolean> {
  const bytes = await checkout.readBytes(path, at).catch((error: unknown) => {
    if (error instanceof AppError) return null;
    throw error;
  });
  return bytes !== null && new RegExp(VERSION_FIELD).test(new TextDecoder().decode(bytes).replaceAll("\0", ""));
}
