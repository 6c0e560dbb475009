import path from "node:path";

/** A file shipped with the package. The bundles in `dist/node` lie as deep as this source file, so both find it. */
export function packagePath(...segments: string[]): string {
  return path.join(import.meta.dirname, "..", "..", ...segments);
}
