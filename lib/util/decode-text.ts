import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** UTF-8, or what a BOM says, without the BOM. An invalid byte becomes U+FFFD. No encoding is ever guessed. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** As `decodeText`, but an invalid byte throws. */
export function decodeValidText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
}

export function encodingOf(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  return getBOMEncoding(bytes) ?? "utf-8";
}
