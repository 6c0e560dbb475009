"use client";

import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { cn } from "./cn";

interface FoldProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  className?: string;
  children: ReactNode;
}

/** Unlike `<details>`, it renders nothing of what is folded away, which can be thousands of lines. */
export function Fold({ summary, defaultOpen = false, className, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(defaultOpen);
  return (
    <div className={cn("min-w-0", className)}>
      <FoldButton open={open} onClick={() => setOpen(!open)}>
        {summary}
      </FoldButton>
      {open && children}
    </div>
  );
}

interface FoldButtonProps {
  open: boolean;
  onClick(): void;
  className?: string;
  children: ReactNode;
}

/** For a fold whose content does not simply follow its summary. */
export function FoldButton({ open, onClick, className, children }: FoldButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={onClick}
      className={cn("flex min-h-6 max-w-full items-center gap-2 rounded text-left text-muted hover:text-fg", className)}
    >
      <ChevronRight aria-hidden className={cn("size-3.5 shrink-0", open && "rotate-90")} />
      {children}
    </button>
  );
}
