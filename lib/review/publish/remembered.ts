import { LRUCache } from "lru-cache";

const MAX_CHARACTERS = 5_000_000;
const ENTRY_OVERHEAD = 50;

/** The preview is planned afresh at every tick of a box, and nearly all of its texts are the same as last time. */
export function remembered<Result extends object | string>(work: (text: string) => Result): (text: string) => Result {
  const results = new LRUCache<string, Result>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (_result, text) => text.length + ENTRY_OVERHEAD,
    memoMethod: (text) => work(text),
  });
  return (text) => results.memo(text);
}
