import { stableId } from "@/lib/agents/stable-id";

/** Fences text from outside. The tag derives from the text, so the text cannot contain its own closing tag. */
export function untrusted(label: string, text: string): string {
  const tag = `data-${stableId(text).slice(0, 10)}`;
  return `<${tag} of="${label}">\n${text}\n</${tag}>`;
}

/** GitHub hides these from people, so they can only be meant for us. An unclosed one hides the rest. */
export function withoutHtmlComments(markdown: string): string {
  return markdown.replace(/<!--[\s\S]*?(?:-->|$)/g, "");
}
