import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

export function Logo({ className }: { className?: string }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 32 32" className={cn("shrink-0", className)}>
      <rect width="32" height="32" rx="8" className="fill-fg" />
      <path
        d="M22.4 9.6a9 9 0 1 0 0 12.8"
        fill="none"
        strokeWidth="3"
        strokeLinecap="round"
        className="stroke-canvas"
      />
      <circle cx="16" cy="16" r="3" className="fill-canvas" />
    </svg>
  );
}
