import fc from "fast-check";
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { visit } from "unist-util-visit";

/** Reads it as GitHub does, with nothing switched off. The result gives the nodes of one type. */
export function parse(markdown: string) {
  const tree = fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  return <Type extends Nodes["type"]>(type: Type) => {
    const found: Nodes[] = [];
    visit(tree, (node) => void (node.type === type && found.push(node)));
    return found as Extract<Nodes, { type: Type }>[];
  };
}

export const nodesOf = <Type extends Nodes["type"]>(markdown: string, type: Type) => parse(markdown)(type);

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
