export interface Usage {
  /** Includes the cached and cache-write tokens. */
  inputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
}

export function sumUsage(usages: Usage[]): Usage {
  const total = (field: keyof Usage): number => usages.reduce((sum, usage) => sum + usage[field], 0);
  return {
    inputTokens: total("inputTokens"),
    cachedTokens: total("cachedTokens"),
    cacheWriteTokens: total("cacheWriteTokens"),
    outputTokens: total("outputTokens"),
  };
}
