"use client";

import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { RunButton } from "@/components/runs/run-buttons";
import { useCan } from "@/components/shell/viewer";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { Button } from "@/components/ui/button";
import { isLive, type Finding } from "@/lib/review/finding";
import { plural, shortSha } from "@/lib/util/format";
import { FixBadge } from "./fix-badge";
import { useFixes } from "./fix-context";
import { Sendings } from "./sendings";

export function FixButton({ finding }: { finding: Finding }): ReactNode {
  const { fix } = useFixes();
  if (!useCan("review") || !isLive(finding)) return null;
  return (
    <Button size="sm" aria-haspopup="dialog" onClick={() => fix(finding)}>
      <Wrench aria-hidden />
      Fix
      <ShortcutKeys id="fixFinding" className="-mr-1 max-sm:hidden" />
    </Button>
  );
}

/** Its latest fix, in brief. */
export function FindingFix({ finding }: { finding: Finding }): ReactNode {
  const { fixOf, show } = useFixes();
  const fix = fixOf(finding);
  if (!fix) return null;
  const others = fix.findingIds.length - 1;
  return (
    <section aria-label="Patch" className="flex min-w-0 flex-col gap-1.5 rounded-md border bg-canvas px-3 py-2">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="font-medium">Patch</span>
        <FixBadge fix={fix} />
        <span className="mr-auto text-xs text-muted">
          at {shortSha(fix.headSha)}
          {others > 0 && `, with ${plural(others, "other finding")}`}
        </span>
        <RunButton runId={fix.runId} status={fix.status} />
        <Button size="sm" aria-haspopup="dialog" onClick={() => show(fix.id)}>
          {fix.summary ? "Show the patch" : "Show the run"}
        </Button>
      </p>
      <p className="wrap-anywhere empty:hidden">{fix.summary?.reason ?? fix.problem}</p>
      <Sendings fix={fix} />
    </section>
  );
}
