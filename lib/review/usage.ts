import { z } from "zod";

export const usageSchema = z.object({
  /** Includes the cached and cache-write tokens. */
  inputTokens: z.number(),
  cachedTokens: z.number(),
  cacheWriteTokens: z.number(),
  outputTokens: z.number(),
  /** Of the counts above, the parts that were in requests at the long-context price. */
  longInputTokens: z.number().optional(),
  longCachedTokens: z.number().optional(),
  longCacheWriteTokens: z.number().optional(),
  longOutputTokens: z.number().optional(),
  /** A server left out its counts, so some of these are our estimate. */
  estimated: z.boolean().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

export function sumUsage(usages: Usage[]): Usage {
  const total = (field: Exclude<keyof Usage, "estimated">): number =>
    usages.reduce((sum, usage) => sum + (usage[field] ?? 0), 0);
  return {
    inputTokens: total("inputTokens"),
    cachedTokens: total("cachedTokens"),
    cacheWriteTokens: total("cacheWriteTokens"),
    outputTokens: total("outputTokens"),
    ...(total("longInputTokens") > 0 && {
      longInputTokens: total("longInputTokens"),
      longCachedTokens: total("longCachedTokens"),
      longCacheWriteTokens: total("longCacheWriteTokens"),
      longOutputTokens: total("longOutputTokens"),
    }),
    ...(usages.some(({ estimated }) => estimated) && { estimated: true }),
  };
}

export function longPartOf(usage: Usage): Usage {
  return {
    inputTokens: usage.longInputTokens ?? 0,
    cachedTokens: usage.longCachedTokens ?? 0,
    cacheWriteTokens: usage.longCacheWriteTokens ?? 0,
    outputTokens: usage.longOutputTokens ?? 0,
  };
}

export function allLong(usage: Usage): Usage {
  return {
    ...usage,
    longInputTokens: usage.inputTokens,
    longCachedTokens: usage.cachedTokens,
    longCacheWriteTokens: usage.cacheWriteTokens,
    longOutputTokens: usage.outputTokens,
  };
}
