import type { CheckContext } from "@/lib/checks/check";
import type { VisualChange } from "@/lib/review/axes/check-report";
import { stableId } from "@/lib/util/stable-id";
import { markPixels } from "./mark-pixels";
import { artifactName, readRaster } from "./raster";

/** Each side is a raster image, or null where there is none. */
export interface ImagePair extends Pick<VisualChange, "path" | "source"> {
  before: Uint8Array | null;
  after: Uint8Array | null;
}

/** Null when the pixels are the same. Otherwise the images that show the change are saved. */
export async function compareImages(
  { path, source, ...pair }: ImagePair,
  { saveArtifact }: Pick<CheckContext, "saveArtifact">,
): Promise<VisualChange | null> {
  if (pair.before && pair.after && Buffer.compare(pair.before, pair.after) === 0) return null;
  const before = pair.before && (await readRaster(pair.before));
  const after = pair.after && (await readRaster(pair.after));
  if (before?.fingerprint === after?.fingerprint) return null;
  const marked = before?.pixels && after?.pixels ? await markPixels(before.pixels, after.pixels) : null;
  if (marked?.changedPixels === 0) return null;

  const save = async (bytes: Uint8Array): Promise<string> => {
    const name = artifactName(bytes);
    await saveArtifact(name, bytes);
    return name;
  };
  return {
    kind: "visual",
    id: stableId("visual", source, path, before?.fingerprint ?? "", after?.fingerprint ?? ""),
    path,
    source,
    before: pair.before && (await save(pair.before)),
    after: pair.after && (await save(pair.after)),
    difference: marked && {
      marked: await save(marked.png),
      changedPixels: marked.changedPixels,
      totalPixels: marked.totalPixels,
    },
  };
}
