export interface ExportFile {
  name: string;
  text: string;
}

const MAX_PART_LENGTH = 50;

/** A name that every file system takes: no separators, no leading dot, ASCII only. */
export function safeFileName(parts: (string | number)[], extension: string): string {
  const safe = parts.map((part) => String(part).replace(/\W+/g, "-").slice(0, MAX_PART_LENGTH));
  return `${safe.join("-").replace(/-+/g, "-").replace(/^-|-$/g, "")}.${extension}`;
}
