// With the `u` flag a whole pair is one code point, so only a lone half is a surrogate.
const REFUSED_BY_POSTGRES = /[\0\p{Surrogate}]/gu;

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function replaceIn(value: unknown): unknown {
  if (typeof value === "string") return value.replace(REFUSED_BY_POSTGRES, "\uFFFD");
  if (Array.isArray(value)) return value.map(replaceIn);
  if (isPlainObject(value)) return Object.fromEntries(Object.entries(value).map((entry) => storable(entry)));
  return value;
}

/** Replaces what Postgres refuses in text and JSON, NUL and half a surrogate pair, with U+FFFD at any depth. */
export function storable<T>(value: T): T {
  return replaceIn(value) as T;
}
