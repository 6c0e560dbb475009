import type { ReactNode } from "react";
import { cn } from "./cn";

/** Size it like the content that it stands in for. */
export function Skeleton({ className }: { className?: string }): ReactNode {
  return <div aria-hidden className={cn("h-4 animate-pulse rounded bg-hover", className)} />;
}
