/** Reads `128000`, `128,000` or `128k`. Null when blank; NaN, which the server refuses with advice, when it is no number. */
export function parseTokenCount(typed: string): number | null {
  const digits = typed.replace(/[\s,_]/g, "");
  if (digits === "") return null;
  return /k$/i.test(digits) ? Math.round(Number(digits.slice(0, -1)) * 1000) : Number(digits);
}
