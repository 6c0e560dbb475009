import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { isCostlyMarkdown, nestsBlocksDeeply } from "@/lib/util/costly-markdown";
import { cn } from "./cn";
import { showFolds, type SyntaxNode } from "./markdown-folds";

const HTML_COMMENT = /<!--[\s\S]*?(?:-->|$)/g;

/** Works on the tree, so that a comment inside a code block stays. Other HTML is left to be shown as text. */
function hideHtmlComments(): (tree: SyntaxNode) => void {
  return function visit(node: SyntaxNode): void {
    if (node.type === "html") node.value = node.value?.replace(HTML_COMMENT, "");
    node.children?.forEach(visit);
  };
}

/** Loading an image would tell its host who is reading, and when. It becomes a link, or inside one only its name. */
function linkImages(): (tree: SyntaxNode) => void {
  function visit(node: SyntaxNode, inLink: boolean): void {
    if (node.type.startsWith("image")) {
      const name = { type: "text", value: node.alt ? `[image: ${node.alt}]` : "[image]" };
      Object.assign(node, inLink ? name : { type: node.type.replace("image", "link"), children: [name] });
    }
    node.children?.forEach((child) => visit(child, inLink || node.type.startsWith("link")));
  }
  return (tree) => visit(tree, false);
}

/** A relative address would point into this app, so only absolute ones become links. */
function externalOnly(url: string): string | undefined {
  return /^(https?:\/\/|mailto:)/i.test(url) ? url : undefined;
}

function ExternalLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href) return children;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: ExternalLink,
  input: ({ checked }) => <input type="checkbox" disabled checked={checked} aria-label={checked ? "Done" : "To do"} />,
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
  // The page owns the first two heading levels.
  h1: "h3",
  h2: "h3",
  h3: "h4",
};

/** Renders untrusted GitHub-flavoured Markdown. */
export const Markdown = memo(function Markdown(props: { children: string; className?: string }): ReactNode {
  if (isCostlyMarkdown(props.children) || nestsBlocksDeeply(props.children))
    return <div className={cn("markdown whitespace-pre-wrap wrap-anywhere", props.className)}>{props.children}</div>;
  return (
    <div className={cn("markdown", props.className)}>
      <ReactMarkdown
        remarkPlugins={[remarkGfm, showFolds, hideHtmlComments, linkImages]}
        components={COMPONENTS}
        urlTransform={externalOnly}
      >
        {props.children}
      </ReactMarkdown>
    </div>
  );
});
