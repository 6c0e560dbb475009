export interface SyntaxNode {
  type: string;
  value?: string;
  alt?: string | null;
  data?: { hName?: string };
  children?: SyntaxNode[];
}

const OPENING = /^<details>\s*<summary>([^<]*)<\/summary>$/i;
const CLOSING = /^<\/details>$/i;

function element(name: string, children: SyntaxNode[]): SyntaxNode {
  return { type: name, data: { hName: name }, children };
}

/** A remark plugin that shows a plain `<details>` as GitHub does, without letting any other HTML through. */
export function showFolds(): (tree: SyntaxNode) => void {
  return (tree) => {
    const open = [tree];
    for (const block of tree.children?.splice(0) ?? []) {
      const html = block.type === "html" ? (block.value ?? "").trim() : "";
      const summary = OPENING.exec(html)?.[1];
      if (summary !== undefined) {
        const fold = element("details", [element("summary", [{ type: "text", value: summary }])]);
        open.at(-1)?.children?.push(fold);
        open.push(fold);
      } else if (CLOSING.test(html) && open.length > 1) {
        open.pop();
      } else {
        open.at(-1)?.children?.push(block);
      }
    }
  };
}
