const NON_ASCII_RUN = /[^\0-\x7f]+/g;
const FIRST_CJK_CODE = 0x2e80;

/** Errs a little high: code takes about 3.5 characters a token, other alphabets 2, and CJK and emoji 1. */
export function estimateTokens(text: string): number {
  let ascii = text.length;
  let tokens = 0;
  for (const [run] of text.matchAll(NON_ASCII_RUN)) {
    ascii -= run.length;
    for (let at = 0; at < run.length; at++) tokens += run.charCodeAt(at) >= FIRST_CJK_CODE ? 1 : 0.5;
  }
  return Math.ceil(tokens + ascii / 3.5);
}
