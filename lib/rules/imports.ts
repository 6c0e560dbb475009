import { fromMarkdown } from "mdast-util-from-markdown";
import { visit } from "unist-util-visit";

/** An `@` inside a word is an address or a version. A space in a path is written `\ `. */
const IMPORT = /(?<![\w@/\\.-])@((?:[^\s\\`*#,;"'<>|()[\]]|\\ ){1,500})/g;

/** The paths that Markdown names as `@path`, outside code and comments. Many will be a person or a package instead. */
export function importsIn(markdown: string): string[] {
  const ignored = new Uint8Array(markdown.length);
  visit(fromMarkdown(markdown), (node) => {
    const [start = 0, end = 0] = [node.position?.start.offset, node.position?.end.offset];
    const isComment = node.type === "html" && node.value.trimStart().startsWith("<!--");
    if (node.type === "code" || node.type === "inlineCode" || isComment) ignored.fill(1, start, end);
  });
  const paths = [...markdown.matchAll(IMPORT)]
    .filter(({ index }) => !ignored[index])
    .map(([, path = ""]) => path.replaceAll("\\ ", " ").replace(/[.:!?_]{1,3}$/, ""));
  return [...new Set(paths)].filter(Boolean);
}
