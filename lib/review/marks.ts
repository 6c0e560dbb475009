/** A mark says in a diff what the text itself cannot show. It is never part of the file. */
export function mark(words: string): string {
  return `⟦${words}⟧`;
}

const LEFT_OUT = "⟦left out: ";
/** An emoji keeps its own joiners. A bracket like ours is marked too, so that no file can pose as a mark. */
const INVISIBLE =
  /(?![\t ]|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}])\uFE0F|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?)\u200D)[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]|⟦(?!left out: )/gu;

export function markInvisible(text: string): string {
  if (!/[^\t -~]/.test(text)) return text;
  return text.replace(INVISIBLE, (character) =>
    mark(`U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`),
  );
}

/** Code that was copied from a diff, as the file has it. What was left out cannot be put back, so its mark stays. */
export function withoutMarks(text: string): string {
  return text.replace(/⟦(?:U\+(10[\dA-F]{4}|[\dA-F]{4,5})|(?!left out: )[^⟦⟧\n]*)⟧/g, (_, code?: string) =>
    code ? String.fromCodePoint(parseInt(code, 16)) : "",
  );
}

/** With a checksum, so that a change in what was left out still shows, to a reviewer and to a later pass. */
export function leftOutMark(what: string, contents: string): string {
  return `${LEFT_OUT}${what}, checksum ${checksum(contents)}⟧`;
}

export function hasLeftOutMark(text: string): boolean {
  return text.includes(LEFT_OUT);
}

/** FNV-1a. The browser runs this too, and has no hash that answers at once. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
