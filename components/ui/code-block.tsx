import type { ReactNode } from "react";

export function CodeBlock({ children }: { children: ReactNode }): ReactNode {
  return (
    <pre
      tabIndex={0}
      className="my-1 max-h-96 overflow-y-auto rounded-md border bg-subtle px-3 py-2 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap [tab-size:2]"
    >
      {children}
    </pre>
  );
}
