import { AppError } from "@/lib/app-error";
import type { Checkout, Revision } from "@/lib/ports/checkout";
import type { Gap } from "@/lib/review/axes/check-report";
import { matchGlobs } from "@/lib/util/path-globs";
import { stableId } from "@/lib/util/stable-id";
import type { ImagePair } from "./compare-images";
import { hasRasterName, rasterFormat } from "./raster";

const CONVENTIONAL_FOLDERS = [
  "__image_snapshots__",
  "__screenshots__",
  "__snapshots__",
  "__Snapshots__",
  "*-snapshots",
  "**/cypress/snapshots",
  "**/.loki/reference",
  "bitmaps_reference",
  "goldens",
];

/** A file that is moved into or out of the snapshots counts as added or removed. */
export async function* changedSnapshots(checkout: Checkout, globs: string[]): AsyncGenerator<ImagePair | Gap> {
  const onlyExcludes = globs.every((glob) => glob.startsWith("!"));
  const matches = matchGlobs(onlyExcludes ? [...CONVENTIONAL_FOLDERS, ...globs] : globs);
  const isSnapshot = (path: string): boolean => hasRasterName(path) && matches(path);

  const read = async (path: string, at: Revision): Promise<Uint8Array | null> => {
    const bytes = isSnapshot(path) ? await checkout.readBytes(path, at) : null;
    if (!bytes || rasterFormat(bytes)) return bytes;
    throw new AppError("invalid", `At the ${at} it is no image: a Git LFS pointer or a symlink, perhaps.`);
  };

  for (const change of await checkout.changes()) {
    const basePath = change.previousPath ?? change.path;
    const path = [change.path, basePath].find(isSnapshot);
    if (!path) continue;
    try {
      const [before, after] = await Promise.all([read(basePath, "base"), read(change.path, "head")]);
      yield { source: "snapshot", path, before, after };
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      const ids = await Promise.all([checkout.contentId(basePath, "base"), checkout.contentId(change.path, "head")]);
      const text = `The snapshot ${path} was not compared. ${error.message} Compare it yourself.`;
      yield { id: stableId("visual gap", path, ids.join()), text };
    }
  }
}
