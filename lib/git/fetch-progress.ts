/** Gets a short line for a person, such as "Fetching 8,120 files: 45%, 3.20 MiB". */
export type OnFetchProgress = (text: string) => void;

const INTERVAL_MS = 2_000;
const RECEIVING = /^Receiving objects: +(\d+%)[^,]*(, [\d.]+ \w+)?/;

/** Says at once what is being fetched. Given git's progress lines, the result says now and then how much has arrived. */
export function reportFetch(what: string, onProgress: OnFetchProgress | undefined): (line: string) => void {
  onProgress?.(`Fetching ${what}`);
  let reportedAt = Date.now();
  return (line) => {
    const [, percent, size = ""] = RECEIVING.exec(line) ?? [];
    if (!percent || Date.now() - reportedAt < INTERVAL_MS) return;
    reportedAt = Date.now();
    onProgress?.(`Fetching ${what}: ${percent}${size}`);
  };
}
