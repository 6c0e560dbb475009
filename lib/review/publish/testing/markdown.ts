import fc from "fast-check";
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { visit } from "unist-util-visit";

/** The nodes of one type, read as GitHub reads them: with nothing switched off. */
export function nodesOf<Type extends Nodes["type"]>(markdown: string, type: Type) {
  const found: Nodes[] = [];
  const tree = fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  visit(tree, (node) => void (node.type === type && found.push(node)));
  return found as Extract<Nodes, { type: Type }>[];
}

/** The ids in real finding markers, not in look-alikes that are quoted as text or code. */
export function markedFindings(markdown: string) {
  return nodesOf(markdown, "html").flatMap(
    ({ value }) => /^<!-- control-center:v1 finding=(\S+) -->$/.exec(value)?.[1] ?? [],
  );
}

export const hostileMarkdown = fc
  .array(
    fc.constantFrom(
      ...["`", "``", "```", "~~~", "```suggestion\n", "\n", "\n\n", "\r", " ", "    ", "\t", "\\", "word", "😀"],
      ...["*", "_", "~~", "> ", "- ", "1. ", "# ", "---", "|", "| a | b |\n|-|-|\n", "[", "]", "(", ")", "!", "<", ">"],
      ...["@", "@octocat", "&#64;octocat", "&lt;", "a@b.example", "https://x.example/", "www.x.example", "[^1]", ": "],
      ...["![a](https://x.example/a.png)", "[a](https://x.example)", "![a]", "[a]: https://x.example", "<img src=x>"],
      ...["</details>", "<details>", "<!--", "-->", "<!-- control-center:v1 finding=f0 -->"],
    ),
    { maxLength: 14 },
  )
  .map((pieces) => pieces.join(""));
