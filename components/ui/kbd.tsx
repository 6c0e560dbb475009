import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

export function Kbd({ className, ...props }: ComponentProps<"kbd">): ReactNode {
  return (
    <kbd
      className={cn(
        "inline-flex h-4.5 min-w-4.5 items-center justify-center rounded border border-line-strong bg-canvas px-1 font-sans text-[11px]/none font-medium text-muted",
        className,
      )}
      {...props}
    />
  );
}
