export const NONCE_HEADER = "x-nonce";

/** There is no `form-action`: the GitHub App's manifest is posted to whichever Enterprise host an admin types. */
export function pagePolicy(nonce: string): string {
  // React's development build rebuilds server stack traces with `eval`.
  const evaluation = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${evaluation}`,
    // React Flow, Radix, the toasts and the diff viewer write styles with no nonce.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}
