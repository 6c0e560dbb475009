/** Reads `128000`, `128,000`, `128k` or `2M`. Null when blank; NaN, which the server refuses with advice, when it is no number. */
export function parseTokenCount(typed: string): number | null {
  const digits = typed.replace(/[\s,_]/g, "");
  if (digits === "") return null;
  if (!/[km]$/i.test(digits)) return Number(digits);
  // The comma in `1,5M` may be a decimal point.
  return typed.includes(",") ? NaN : Math.round(Number(digits.slice(0, -1)) * (/k$/i.test(digits) ? 1e3 : 1e6));
}
