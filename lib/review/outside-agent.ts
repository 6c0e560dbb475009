import type { Author } from "./finding";

export function outsideAgentName(personName: string, tokenName: string): string {
  return `${tokenName} (outside agent of ${personName})`;
}

/** What is said with an API token is shown as an agent's work, yet keeps the person's id: they are one author. */
export function speakingThrough(author: Author, tokenName: string | null): Author {
  return tokenName ? { id: author.id, kind: "agent", name: outsideAgentName(author.name, tokenName) } : author;
}
