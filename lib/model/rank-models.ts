import { listingOf } from "@/lib/review/cost/list-prices";
import type { Price } from "@/lib/review/cost/prices";

const NOT_CHAT =
  /embed|rerank|whisper|transcribe|tts|audio|realtime|speech|dall-e|image|sora|veo-|moderation|guard|search|computer-use|davinci|babbage|turbo-instruct|(^|[/-])(bge|aqa)\b/i;
/** Priced or tuned for something other than everyday reviews. */
const SPECIAL = /(gpt-[\d.]+|\bo\d)-pro|codex|chat-latest|chatgpt|vision|\bexp\b|:free/i;
const SMALL = /\b(mini|nano|luna|haiku|flash|lite|small|tiny)\b/i;
/** In dollars per million tokens of output. The vendors' dearest lines cost more. */
const MID_TIER_OUTPUT = 15;
/** Versions compare only inside a family, so families have an order. */
const FAMILIES = [/gpt-\d/i, /claude/i, /gemini/i, /deepseek/i, /qwen/i];

function score(id: string, price: Price | undefined): number[] {
  const undated = id.replace(/-\d{4}(-?\d\d){0,2}(?=$|-)/, "");
  const billions = Number(/(\d+(?:\.\d+)?)b\b/i.exec(undated)?.[1] ?? 0);
  const [, major = 0, minor = 0] = /(?<![\d.])(\d)(?:[.-](\d\d?)(?![\db]))?(?![\db]|\.\d)/i.exec(undated) ?? [];
  const family = FAMILIES.findIndex((pattern) => pattern.test(id));
  return [
    SPECIAL.test(id) ? 0 : 1,
    price ? 1 : 0,
    SMALL.test(id) ? 0 : 1,
    (price?.output ?? 0) > MID_TIER_OUTPUT ? 0 : 1,
    billions || Number.MAX_SAFE_INTEGER,
    -(family < 0 ? FAMILIES.length : family),
    Number(major),
    Number(minor),
    // The shortest name is the alias that stays current.
    -id.length,
  ];
}

/** The chat models among `ids`, the best default first: general-purpose, priced, mid-tier, new, undated. */
export async function rankModels(ids: string[], baseUrl?: string): Promise<string[]> {
  const scored = await Promise.all(
    [...new Set(ids)]
      .filter((id) => !NOT_CHAT.test(id))
      .map(async (id) => ({ id, score: score(id, (await listingOf({ model: id, baseUrl }))?.price) })),
  );
  return scored
    .sort((a, b) => b.score.map((value, at) => value - (a.score[at] ?? 0)).find(Boolean) ?? a.id.localeCompare(b.id))
    .map(({ id }) => id);
}
