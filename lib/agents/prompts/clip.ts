export function clip(text: string, maxCharacters: number): string {
  return text.length <= maxCharacters ? text : `${text.slice(0, maxCharacters).toWellFormed()}… (cut)`;
}

/** Cuts the longest texts, and no others, until all fit together. */
export function clipToFit(texts: string[], maxCharacters: number): string[] {
  const lengths = texts.map(({ length }) => length).sort((a, b) => a - b);
  let left = maxCharacters;
  let longest = 0;
  for (const [index, length] of lengths.entries()) {
    longest = Math.min(length, Math.floor(left / (lengths.length - index)));
    left -= longest;
  }
  return texts.map((text) => clip(text, longest));
}

/** For a command's output, whose start and end say the most. */
export function clipMiddle(text: string, maxCharacters: number): string {
  const half = maxCharacters / 2;
  return text.length <= maxCharacters ? text : `${text.slice(0, half)}\n… (cut) …\n${text.slice(-half)}`.toWellFormed();
}
