import { z } from "zod";

/** Text, or parts of the given types, as the fields of a `Message`. */
export function contentSchema(...types: [string, ...string[]]): z.ZodType<{ text: string; cacheBreakpoint?: boolean }> {
  const part = z.object({
    type: z.enum(types),
    text: z.string(),
    prompt_cache_breakpoint: z.object({ mode: z.literal("explicit") }).optional(),
  });
  return z.union([
    z.string().transform((text) => ({ text })),
    z.array(part).transform((parts) => ({
      text: parts.map(({ text }) => text).join("\n"),
      ...(parts.some((each) => each.prompt_cache_breakpoint) && { cacheBreakpoint: true }),
    })),
  ]);
}

export const functionSchema = z.object({
  name: z.string().regex(/^[\w-]{1,64}$/),
  parameters: z.object({ type: z.literal("object") }),
});

export const commonFields = {
  model: z.string().min(1),
  stream: z.literal(false).optional(),
  prompt_cache_key: z.string().max(64).optional(),
};
