import type { Match } from "./secret";

/** Tokens that secretlint's preset misses, or knows at one length only. Without a bound, a huge line overflows the stack. */
const TOKENS: Record<string, RegExp> = {
  AWSAccessKeyID: /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b(?<!EXAMPLE)/g,
  CONTROL_CENTER_TOKEN: /\bcct_[A-Za-z]{64}/g,
  GITHUB_TOKEN: /ghs_\d{1,20}_[\w-]{8,4096}(?:\.[\w-]{1,4096}){0,2}|gh[pousr]_[A-Za-z0-9]{36,4096}/g,
  OPENAI_TOKEN: /sk-(?:proj|svcacct|admin|or-v1)-[\w-]{40,4096}|\bsk-[A-Za-z0-9]{32,4096}/g,
  ANTHROPIC_API_KEY: /sk-ant-[a-z]{1,20}\d\d-[\w-]{40,4096}/g,
  GOOGLE_API_KEY: /\bAIza[\w-]{35}/g,
  GOOGLE_OAUTH_SECRET: /\bGOCSPX-[\w-]{28}|\bya29\.[\w-]{40,4096}/g,
  STRIPE_KEY: /\b(?:[rs]k_live|whsec)_[A-Za-z0-9]{20,4096}/g,
  PYPI_TOKEN: /\bpypi-AgE[\w-]{50,4096}/g,
  DIGITALOCEAN_TOKEN: /\bdo[opr]_v1_[0-9a-f]{64}/g,
  AGE_KEY: /\bAGE-SECRET-KEY-1[A-Z0-9]{58}/g,
  TELEGRAM_TOKEN: /:AA(?<=\d{8}:AA)[\w-]{33}\b/g,
  DISCORD_WEBHOOK: /\/api\/webhooks\/\d{17,20}\/[\w-]{60,4096}/g,
  JSON_WEB_TOKEN: /(?<![\w-])eyJ[\w-]{8,4096}\.eyJ[\w-]{8,4096}\.[\w-]{16,4096}/g,
};

const KEY_HEADER = /-----BEGIN[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
/** A long run of base64 that is not a hash in hex. */
const KEY_LINE = /(?<=^|\\[rn]|[^\\A-Za-z0-9+/])(?![0-9a-f]{40})[A-Za-z0-9+/]{40,}={0,2}/g;
const LAST_KEY_LINE = /^(?:\\[rn]|[^A-Za-z0-9])*(?<!\\)([A-Za-z0-9][A-Za-z0-9+/]*={0,2})(?=[\s"'`\\]|$)/d;
const MAX_KEY_LENGTH = 20_000;
/** Room for the `Proc-Type` and `Comment` lines that may precede the key. */
const MAX_KEY_PREAMBLE = 200;

export function scanExtraPatterns(text: string): Match[] {
  const tokens = Object.entries(TOKENS).flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), ({ index, 0: token }) => ({ kind, start: index, end: index + token.length })),
  );
  const keys = Array.from(text.matchAll(KEY_HEADER), ({ index, 0: header }) => keyLines(text, index + header.length));
  return [...tokens, ...keys.flat()];
}

/**
 * The preset knows only a whole, bare key block. This finds one that is encrypted, quoted line by line or cut short.
 * Only the base64 is reported, so that code cannot hide from reviewers between two markers.
 */
function keyLines(text: string, from: number): Match[] {
  const nextMarker = text.indexOf("-----", from);
  const body = text.slice(from, Math.min(nextMarker < 0 ? text.length : nextMarker, from + MAX_KEY_LENGTH));
  const spans = Array.from(body.matchAll(KEY_LINE), ({ index, 0: line }): [number, number] => [
    index,
    index + line.length,
  ]);
  const first = spans[0];
  const last = spans.at(-1);
  if (!first || !last || first[0] > MAX_KEY_PREAMBLE) return [];
  const closed = text.startsWith("-----END", from + body.length);
  const tail = closed ? LAST_KEY_LINE.exec(body.slice(last[1]))?.indices?.[1] : undefined;
  if (tail) spans.push([last[1] + tail[0], last[1] + tail[1]]);
  return spans.map(([start, end]) => ({ kind: "PrivateKey", start: from + start, end: from + end }));
}
