"use client";

import type { ReactNode } from "react";
import { usePull } from "@/components/pull/pull-context";
import { useCan } from "@/components/shell/viewer";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import type { ShortcutId } from "@/components/shortcuts/shortcuts";
import { Button } from "@/components/ui/button";
import { isLive, type Finding } from "@/lib/review/finding";
import { isConfirmedBy, isFiledBy } from "@/lib/review/triage";
import { useTriage } from "./triage-context";

export function FindingActions({ finding }: { finding: Finding }): ReactNode {
  const { actor } = usePull().pull;
  const canTriage = useCan("triage");
  const { act, edit } = useTriage();
  if (!canTriage) return null;
  if (!isLive(finding)) {
    return (
      <div>
        <Action label="Reopen" shortcut="reopenFinding" onClick={() => act("reopen", finding)} />
      </div>
    );
  }
  const confirmed = isConfirmedBy(finding, actor);
  return (
    <div className="flex flex-wrap gap-1.5">
      {!isFiledBy(finding, actor) && (
        <Action
          label={confirmed ? "Take back confirmation" : "Confirm"}
          shortcut="confirmFinding"
          onClick={() => act(confirmed ? "withdraw" : "confirm", finding)}
        />
      )}
      <Action label="Resolve" shortcut="resolveFinding" onClick={() => act("resolve", finding)} />
      <Action label="Dismiss" shortcut="dismissFinding" onClick={() => act("dismiss", finding)} />
      <Action label="Edit" shortcut="editFinding" onClick={() => edit(finding)} />
    </div>
  );
}

function Action({ label, shortcut, onClick }: { label: string; shortcut: ShortcutId; onClick(): void }): ReactNode {
  return (
    <Button size="sm" onClick={onClick}>
      {label}
      <ShortcutKeys id={shortcut} className="-mr-1 max-sm:hidden" />
    </Button>
  );
}
