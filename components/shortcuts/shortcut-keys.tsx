"use client";

import { Fragment, useSyncExternalStore, type ComponentProps, type ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { SHORTCUTS, type ShortcutId } from "./shortcuts";

const KEY_NAMES: Record<string, string> = { escape: "Esc", arrowup: "↑", arrowdown: "↓" };

export function Keys({ keys }: { keys: string }): ReactNode {
  const mod = useSyncExternalStore(
    () => () => {},
    () => (/mac/i.test(navigator.userAgent) ? "⌘" : "Ctrl"),
    () => "Ctrl",
  );
  return keys.split(">").map((chord, index) => (
    <Fragment key={index}>
      {index > 0 && <span className="px-0.5 text-xs font-normal text-muted">then</span>}
      {chord.split("+").map((key) => (
        <Kbd key={key} className="capitalize">
          {key === "mod" ? mod : (KEY_NAMES[key] ?? key)}
        </Kbd>
      ))}
    </Fragment>
  ));
}

/** A hint beside a control. It stays out of the control's accessible name, and off touch screens. */
export function ShortcutKeys({ id, className }: { id: ShortcutId; className?: string }): ReactNode {
  return (
    <span aria-hidden className={cn("inline-flex shrink-0 items-center gap-0.5 pointer-coarse:hidden", className)}>
      <Keys keys={SHORTCUTS[id].keys[0]} />
    </span>
  );
}

function Kbd({ className, ...props }: ComponentProps<"kbd">): ReactNode {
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
