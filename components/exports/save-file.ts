import type { ExportFile } from "@/lib/review/report/export-file";

/** How long the blob URL stays valid. A browser may read it only after the user has chosen a folder. */
const KEEP_ADDRESS_MS = 60_000;

export function saveFile({ name, text }: ExportFile): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}
