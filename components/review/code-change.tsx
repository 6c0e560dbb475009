import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { DiffLine } from "@/lib/review/diff";
import type { Place } from "@/lib/review/finding";
import { codeRows } from "./code-rows";

const ROWS = {
  " ": { Tag: "span", look: "", sign: "" },
  "-": { Tag: "del", look: "bg-danger-soft", sign: "−" },
  "+": { Tag: "ins", look: "bg-success-soft", sign: "+" },
} as const;

/** Plain on purpose: it must be on the screen within one key press, which a syntax highlighter cannot promise. */
export function CodeChange({ place }: { place: Omit<Place, "path"> }): ReactNode {
  const rows = codeRows(place);
  if (rows.length === 0) return null;
  const suggests = place.suggestedCode !== null;
  return (
    <figure className="min-w-0 shrink-0 overflow-hidden rounded-md border bg-canvas">
      <figcaption className={suggests ? "border-b px-3 py-1 text-xs text-muted" : "sr-only"}>
        {suggests ? "Suggested change" : "Original code"}
      </figcaption>
      <DiffRows rows={rows} className="max-h-80" />
    </figure>
  );
}

export function DiffRows({ rows, className }: { rows: DiffLine[]; className?: string }): ReactNode {
  return (
    <pre
      tabIndex={0}
      className={cn("overflow-y-auto py-1 font-mono text-xs/5 [tab-size:2] -outline-offset-2", className)}
    >
      <code className="block wrap-anywhere whitespace-pre-wrap">
        {rows.map(({ mark, text, oldLine }, index) => {
          const { Tag, look, sign } = ROWS[mark];
          return (
            <Tag key={index} className={cn("flex pr-3 no-underline", look)}>
              <span aria-hidden className="w-10 shrink-0 text-right text-muted select-none">
                {oldLine}
              </span>
              <span className="w-6 shrink-0 text-center text-muted select-none">{sign}</span>
              <span className="min-w-0">{text}</span>
            </Tag>
          );
        })}
      </code>
    </pre>
  );
}
