export interface Usage {
  /** Includes the cached and cache-write tokens. */
  inputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
  /** A server left out its counts, so some of these are our estimate. */
  estimated?: boolean;
}

export function sumUsage(usages: Usage[]): Usage {
  const total = (field: Exclude<keyof Usage, "estimated">): number =>
    usages.reduce((sum, usage) => sum + usage[field], 0);
  return {
    inputTokens: total("inputTokens"),
    cachedTokens: total("cachedTokens"),
    cacheWriteTokens: total("cacheWriteTokens"),
    outputTokens: total("outputTokens"),
    ...(usages.some(({ estimated }) => estimated) && { estimated: true }),
  };
}
