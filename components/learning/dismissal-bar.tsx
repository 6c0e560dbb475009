"use client";

import { X } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button, IconButton } from "@/components/ui/button";
import { CodeSpans } from "@/components/ui/code-spans";
import type { Finding } from "@/lib/review/finding";
import { DismissalChoices } from "./dismissal-choices";
import type { Learning } from "./use-learning";

interface DismissalBarProps {
  finding: Finding;
  learning: Learning;
  onUndo(): void;
  onClose(): void;
}

/** Follows a dismissal until the next step. It takes no focus, so that triage by key goes on past it. */
export function DismissalBar({ finding, learning, onUndo, onClose }: DismissalBarProps): ReactNode {
  const choices = useRef<HTMLDivElement>(null);
  useShortcut("explainDismissal", () => choices.current?.querySelector("button")?.focus());
  return (
    <section
      aria-label="Just dismissed"
      data-bottom-bar
      className="sticky bottom-0 z-20 flex shrink-0 flex-wrap items-center gap-x-4 gap-y-1.5 border-t bg-subtle px-4 py-2 sm:px-6"
    >
      <p role="status" className="min-w-0 flex-1 truncate">
        <span className="font-medium">Dismissed</span>{" "}
        <span className="text-muted">
          <CodeSpans text={finding.title} />
        </span>
      </p>
      <div ref={choices} className="flex items-center gap-2 max-xl:order-last max-xl:basis-full">
        <ShortcutKeys id="explainDismissal" className="max-sm:hidden" />
        <DismissalChoices finding={finding} learning={learning} />
      </div>
      <div className="flex gap-1">
        <Button size="sm" onClick={onUndo}>
          Undo
          <ShortcutKeys id="undoTriage" className="-mr-1 max-sm:hidden" />
        </Button>
        <IconButton icon={X} size="sm" label="Close" onClick={onClose} />
      </div>
    </section>
  );
}
