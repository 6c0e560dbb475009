import type { Nodes, Root, RootContent } from "mdast";
import { fromMarkdown, type Options as ParseOptions } from "mdast-util-from-markdown";
import { gfmFromMarkdown, gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown, type Options as WriteOptions } from "mdast-util-to-markdown";
import { gfm } from "micromark-extension-gfm";
import { visit } from "unist-util-visit";
import { isCostlyMarkdown, nestsBlocksDeeply } from "@/lib/util/costly-markdown";
import { codeBlocks } from "./fence";
import { remembered } from "./remembered";

// Untrusted text is parsed with the dangerous constructs switched off, so that they read as plain text, and is then
// written out afresh. The writer escapes that text and closes whatever was left open.

const DANGEROUS = [
  ...["htmlFlow", "htmlText", "labelStartImage"],
  // These reach beyond their own text, into the rest of the comment.
  ...["definition", "gfmFootnoteDefinition", "gfmFootnoteCall", "gfmPotentialFootnoteCall"],
];
const NESTING = ["attention", "strikethrough", "labelStartLink", "labelEnd", "blockQuote", "list"];
const ALL_BUT_CODE_SPANS = [
  ...DANGEROUS,
  ...NESTING,
  ...["autolink", "characterEscape", "characterReference", "codeFenced", "codeIndented", "headingAtx", "thematicBreak"],
];

const gfmWithout = (constructs: string[]): ParseOptions => ({
  extensions: [gfm({ singleTilde: false }), { disable: { null: constructs } }],
  mdastExtensions: [gfmFromMarkdown()],
});
const PROSE = gfmWithout(DANGEROUS);
const FLAT_PROSE = gfmWithout([...DANGEROUS, ...NESTING]);
const LINE: ParseOptions = { extensions: [{ disable: { null: ALL_BUT_CODE_SPANS } }] };
const WRITE: WriteOptions = { bullet: "-", extensions: [gfmToMarkdown({ tablePipeAlign: false })] };

/** Fences that GitHub acts on or draws, instead of showing them as code. */
const ACTIVE_LANGUAGE = /^(suggestion|mermaid|geojson|topojson|stl|math)/i;
const PLAIN_LANGUAGE = /^[\w+#.-]{1,30}$/;
/** Our own headings go down to this depth, and no untrusted one may pass for them. */
const OUR_DEEPEST_HEADING = 4;

export const inertBlocks = remembered((markdown): readonly string[] => {
  if (isCostlyMarkdown(markdown)) return codeBlocks(markdown, "");
  const tree = fromMarkdown(markdown, couldNestDeeply(markdown) ? FLAT_PROSE : PROSE);
  disarm(tree);
  return tree.children.flatMap((node) =>
    node.type === "code" ? codeBlocks(node.value, node.lang ?? "") : [write(node)],
  );
});

/** For titles and names: one line in which only code spans are markup, so that `__init__` keeps its underscores. */
export const inertLine = remembered((text): string => {
  const tree = fromMarkdown(text.replace(/[\r\n]+/g, " "), LINE);
  disarm(tree);
  return write(tree);
});

/** A thousand levels of emphasis take the libraries many seconds, and a few thousand overflow the stack. */
function couldNestDeeply(markdown: string): boolean {
  const delimiters = markdown.match(/\*\*?|~~|\[|(?<![a-z\d])_/gi)?.length ?? 0;
  return delimiters > 300 || nestsBlocksDeeply(markdown);
}

function disarm(tree: Root): void {
  visit(tree, (node: Nodes) => {
    // A zero-width space keeps a mention readable and stops the notification.
    if (node.type === "text") node.value = node.value.replaceAll("@", "@\u200b");
    if (node.type === "heading" && node.depth <= OUR_DEEPEST_HEADING) node.depth = 5;
    if (node.type === "code") {
      node.meta = null;
      if (!PLAIN_LANGUAGE.test(node.lang ?? "") || ACTIVE_LANGUAGE.test(node.lang ?? "")) node.lang = null;
    }
  });
}

function write(node: Root | RootContent): string {
  return toMarkdown(node, WRITE).replace(/\n$/, "");
}
