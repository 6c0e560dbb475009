import { stableId } from "@/lib/util/stable-id";

/** Fences text from outside. The tag derives from the text, so the text cannot contain its own closing tag. */
export function untrusted(label: string, text: string): string {
  const tag = `data-${stableId(text).slice(0, 10)}`;
  return `<${tag} of="${label}">\n${text}\n</${tag}>`;
}

/**
 * GitHub hides HTML comments from people, so instructions in them could only be aimed at the model. An unclosed comment
 * hides all that follows.
 */
export function withoutHtmlComments(markdown: string): string {
  return markdown.replace(/<!--[\s\S]*?(?:-->|$)/g, "");
}
