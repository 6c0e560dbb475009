/** A shorter credential is a placeholder for a server that checks none, and masking it would damage ordinary words. */
const MIN_LENGTH = 4;
/** This much of a credential is masked even where the rest was cut off. */
const PIECE_LENGTH = 12;

/**
 * Takes one of our own credentials out of another program's words, in whatever form a server or a proxy quotes it back:
 * whole, cut short, percent-encoded, or in base64 as a Basic header holds it.
 */
export function mask(words: string, credential: string | null | undefined, label: string): string {
  const secret = credential?.trim() ?? "";
  if (secret.length < MIN_LENGTH) return words;
  const base64 = (text: string): string => Buffer.from(text).toString("base64");
  const forms = [secret, encodeURIComponent(secret), base64(secret), base64(`x-access-token:${secret}`)];
  const hidden = new Uint8Array(words.length);
  for (const form of new Set(forms)) {
    const length = Math.min(PIECE_LENGTH, form.length);
    for (let start = 0; start + length <= form.length; start++) {
      const piece = form.slice(start, start + length);
      for (let at = words.indexOf(piece); at >= 0; at = words.indexOf(piece, at + 1)) hidden.fill(1, at, at + length);
    }
  }
  return words.replace(/[^]/g, (character, at: number) => (hidden[at] ? (hidden[at - 1] ? "" : label) : character));
}
