/** Reads `2.5` or `$2.50`. Null when blank; NaN, which the server refuses with advice, for the rest, such as the ambiguous `2,500`. */
export function parseDollars(typed: string): number | null {
  const digits = typed.trim().replace(/^\$\s*/, "");
  if (typed.trim() === "") return null;
  return /^(\d+\.?\d*|\.\d+)$/.test(digits) ? Number(digits) : NaN;
}

/** Keeps the fractions of a cent that prices per million tokens have. */
export function formatPrice(dollars: number): string {
  return dollars.toLocaleString("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 6 });
}
