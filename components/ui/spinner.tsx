import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";

/** Give it a `label` unless text beside it already says what is happening. */
export function Spinner({ label, className }: { label?: string; className?: string }): ReactNode {
  const icon = <LoaderCircle aria-hidden className={cn("size-3.5 shrink-0 animate-spin", className)} />;
  if (!label) return icon;
  return (
    <span role="status" className="inline-flex">
      {icon}
      <span className="sr-only">{label}</span>
    </span>
  );
}
