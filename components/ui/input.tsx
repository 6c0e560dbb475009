"use client";

import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";
import { useEarlyText } from "./use-early-text";

// iOS zooms the page when a control with text under 16px takes the focus.
const CONTROL = cn(
  "w-full min-w-0 rounded-md border border-line-strong bg-canvas px-2.5 text-sm text-fg pointer-coarse:text-lg",
  "placeholder:text-muted focus-visible:-outline-offset-1 aria-invalid:border-danger",
  "disabled:cursor-not-allowed disabled:bg-subtle disabled:text-muted",
);

export function Input({ className, ref, ...props }: ComponentProps<"input">): ReactNode {
  return <input {...useFieldControl()} ref={useEarlyText(ref)} className={cn(CONTROL, "h-8", className)} {...props} />;
}

export function Textarea({ className, ref, ...props }: ComponentProps<"textarea">): ReactNode {
  return (
    <textarea
      {...useFieldControl()}
      ref={useEarlyText(ref)}
      rows={4}
      className={cn(CONTROL, "block py-1.5", className)}
      {...props}
    />
  );
}

/** The browser's own select, with `<option>` children. `className` sizes it. */
export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return (
    <span className={cn("relative block h-8 min-w-0", className)}>
      <select {...useFieldControl()} className={cn(CONTROL, "h-full appearance-none truncate pr-7")} {...props} />
      <ChevronDown aria-hidden className="pointer-events-none absolute inset-y-0 right-2 my-auto size-3.5 text-muted" />
    </span>
  );
}

/** For addresses, names and keys, which no keyboard or browser should correct, complete or send to a spell checker. */
export const VERBATIM = { autoCapitalize: "none", autoComplete: "off", autoCorrect: "off", spellCheck: false };
