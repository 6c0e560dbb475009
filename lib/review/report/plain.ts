/** Text from a pull request or a model, without the control characters that could rewrite a terminal or reorder a line. */
export function plain(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

export function plainLine(text: string): string {
  return plain(text).replace(/\s+/g, (space) => (space.includes("\n") ? " " : space));
}
