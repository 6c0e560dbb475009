const NOT_CHAT =
  /embed|rerank|whisper|transcribe|tts|audio|realtime|speech|dall-e|image|sora|veo-|moderation|guard|search|computer-use|davinci|babbage|turbo-instruct|(^|[/-])(bge|aqa)\b/i;
/** Priced or tuned for something other than everyday reviews. */
const SPECIAL = /(gpt-[\d.]+|\bo\d)-pro|codex|chat-latest|chatgpt|vision|\bexp\b|:free/i;
const SMALL = /\b(mini|nano|luna|haiku|flash|lite|small|tiny)\b/i;
/** Versions compare only inside a family, so families have an order. */
const FAMILIES = [/gpt-\d/i, /claude/i, /gemini/i, /deepseek/i, /qwen/i];

function score(id: string): number[] {
  const undated = id.replace(/-\d{4}(-?\d\d){0,2}(?=$|-)/, "");
  const billions = Number(/(\d+(?:\.\d+)?)b\b/i.exec(undated)?.[1] ?? 0);
  const [, major = 0, minor = 0] = /(?<![\d.])(\d)(?:[.-](\d\d?)(?![\db]))?(?![\db]|\.\d)/i.exec(undated) ?? [];
  const family = FAMILIES.findIndex((pattern) => pattern.test(id));
  return [
    SPECIAL.test(id) ? 0 : 1,
    SMALL.test(id) ? 0 : 1,
    billions || Number.MAX_SAFE_INTEGER,
    -(family < 0 ? FAMILIES.length : family),
    Number(major),
    Number(minor),
    // The shortest name is the alias that stays current.
    -id.length,
  ];
}

/** The chat models among `ids`, the best default first: general-purpose, large, new, undated. */
export function rankModels(ids: string[]): string[] {
  return [...new Set(ids)]
    .filter((id) => !NOT_CHAT.test(id))
    .map((id) => ({ id, score: score(id) }))
    .sort((a, b) => b.score.map((value, at) => value - (a.score[at] ?? 0)).find(Boolean) ?? a.id.localeCompare(b.id))
    .map(({ id }) => id);
}
