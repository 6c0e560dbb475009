import { fromMarkdown } from "mdast-util-from-markdown";
import { visit } from "unist-util-visit";
import { isCostlyMarkdown } from "@/lib/util/costly-markdown";
import { codeBlocks } from "./fence";
import { defuseMarkers } from "./markers";

const PROBE = "\n\nend";

/**
 * A person's Markdown, to be posted under their own name. It stands as typed, except that it holds none of our markers
 * and leaves nothing open that would swallow what follows it.
 */
export function typedBlocks(markdown: string): string[] {
  const text = defuseMarkers(markdown).replace(/\r\n?/g, "\n").replace(/^\n+/, "").trimEnd();
  if (text === "") return [];
  return isCostlyMarkdown(text) ? codeBlocks(text) : [closed(text)];
}

function closed(text: string): string {
  const tree = fromMarkdown(text + PROBE);
  const last = tree.children.at(-1);
  const start = last?.position?.start.offset ?? 0;
  const rest = text.slice(start);
  if (last?.type === "code") return closed(`${text}\n${/`{3,}|~{3,}/.exec(rest)?.[0]}`);
  if (last?.type === "html") return closed(text.slice(0, start) + rest.replaceAll("<", "&lt;"));

  let openFolds = 0;
  visit(tree, "html", ({ value }) => {
    for (const [, closes] of value.matchAll(/<(\/?)details\b/gi))
      openFolds = Math.max(openFolds + (closes ? -1 : 1), 0);
  });
  return text + "\n\n</details>".repeat(openFolds);
}
