import { createHash } from "node:crypto";
import { estimateTokens } from "@/lib/model/estimate-tokens";
import type { Usage } from "@/lib/ports/model";

export interface PromptBlock {
  text: string;
  isBreakpoint: boolean;
}

export interface CacheLookup {
  usage: Omit<Usage, "outputTokens">;
  /** Called when the response begins. Until then, a parallel request with the same prefix misses too. */
  write(): void;
}

const SHORTEST_PREFIX_TOKENS = 1024;
const LOOK_BACK_BLOCKS = 20;
const LIFETIME_MS = 5 * 60_000;

/** Anthropic's prompt cache as its documentation describes it. An entry is written only at a breakpoint. */
export class PromptCache {
  private readonly expiries = new Map<string, number>();

  lookUp(blocks: PromptBlock[]): CacheLookup {
    for (const [key, expiry] of this.expiries) if (expiry < Date.now()) this.expiries.delete(key);
    const hash = createHash("sha256");
    let inputTokens = 0;
    const prefixes = blocks.map(({ text, isBreakpoint }, index) => {
      inputTokens += estimateTokens(text);
      return { index, isBreakpoint, tokens: inputTokens, key: hash.update(text).copy().digest("hex") };
    });
    const breakpoints = prefixes.filter(({ isBreakpoint, tokens }) => isBreakpoint && tokens >= SHORTEST_PREFIX_TOKENS);
    const isInReach = (at: number): boolean =>
      breakpoints.some(({ index }) => at <= index && index - at < LOOK_BACK_BLOCKS);
    const hit = prefixes.findLast(({ index, key }) => this.expiries.has(key) && isInReach(index));
    const cachedTokens = hit?.tokens ?? 0;
    return {
      usage: { inputTokens, cachedTokens, cacheWriteTokens: (breakpoints.at(-1)?.tokens ?? 0) - cachedTokens },
      write: () => {
        for (const { key } of hit ? [hit, ...breakpoints] : breakpoints) {
          this.expiries.set(key, Date.now() + LIFETIME_MS);
        }
      },
    };
  }
}
