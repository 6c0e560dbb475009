import type { Finding } from "@/lib/review/finding";
import type { Adoption, ThreadState, Write } from "./write";

export interface SentWrite {
  write: Write;
  url: string | null;
}

export interface ThreadHistory {
  /** What our last reply said. */
  said: ThreadState;
  /** Whether the thread was then resolved, or unresolved, to match. */
  settled: boolean;
}

/** What we have told a pull request, over all of its passes. */
export interface History {
  /** Each finding that was posted in full, with the address of the review or comment that holds it. */
  posted: ReadonlyMap<string, string | null>;
  /** The posted findings that were resolved as of our last review. */
  fixedIds: ReadonlySet<string>;
  /** By the id of the comment that starts the thread. */
  threads: ReadonlyMap<number, ThreadHistory>;
  adopted: Adoption[];
  /** Of the writes that it is made from. */
  keys: ReadonlySet<string>;
}

/** @param sent oldest first */
export function historyOf(sent: SentWrite[]): History {
  const posted = new Map<string, string | null>();
  const threads = new Map<number, ThreadHistory>();
  const adopted: Adoption[] = [];
  let fixedIds: string[] = [];
  for (const { write, url } of sent) {
    for (const id of write.findingIds) posted.set(id, url);
    if (write.kind === "review") {
      fixedIds = write.fixedIds;
      adopted.push(...write.adopted);
      for (const adoption of write.adopted) posted.set(adoption.findingId, adoption.url);
    }
    if (write.kind === "reply" && write.says !== "proof")
      threads.set(write.thread.commentId, { said: write.says, settled: false });
    if (write.kind === "resolution") {
      threads.set(write.thread.commentId, { said: write.resolved ? "fixed" : "reopened", settled: true });
    }
  }
  return { posted, threads, adopted, fixedIds: new Set(fixedIds), keys: new Set(sent.map(({ write }) => write.key)) };
}

export type Ids = Pick<ReadonlySet<string>, "has">;

/** Findings merge, so what was recorded of one may stand under any of its filings. */
export function isAmong({ filings }: Pick<Finding, "filings">, ids: Ids): boolean {
  return filings.some(({ id }) => ids.has(id));
}
