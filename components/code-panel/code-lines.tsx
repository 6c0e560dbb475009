import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

interface CodeLinesProps {
  firstLine: number;
  lines: string[];
  /** The number of the line that stands out. */
  marked?: number;
}

/** A few numbered lines, without the indentation that they share. */
export function CodeLines({ firstLine, lines, marked }: CodeLinesProps): ReactNode {
  const indent = Math.min(...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const width = `${String(firstLine + lines.length - 1).length}ch`;
  return (
    <div className="overflow-hidden rounded-md border py-1 font-mono text-xs/5 [tab-size:2]">
      {lines.map((text, index) => (
        <div key={index} className={cn("flex gap-3 px-2", firstLine + index === marked && "bg-accent-soft")}>
          <span className="shrink-0 text-right text-muted select-none" style={{ width }}>
            {firstLine + index}
          </span>
          <code className="min-w-0 wrap-anywhere whitespace-pre-wrap">{text.slice(indent)}</code>
        </div>
      ))}
    </div>
  );
}
