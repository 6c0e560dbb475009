"use client";

import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";

interface DisclosureProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  children: ReactNode;
}

export function Disclosure({ summary, defaultOpen = false, children }: DisclosureProps): ReactNode {
  const [open] = useState(defaultOpen);
  return (
    <details open={open} className="group/disclosure">
      <summary className="-ml-0.5 flex w-fit list-none items-center gap-1 rounded text-muted hover:text-fg [&::-webkit-details-marker]:hidden">
        <ChevronRight aria-hidden className="size-3.5 transition-transform group-open/disclosure:rotate-90" />
        {summary}
      </summary>
      <div className="pt-3">{children}</div>
    </details>
  );
}
