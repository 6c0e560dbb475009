"use client";

import type { ReactNode } from "react";
import { labelOf } from "@/components/review/labels";
import { useTriage } from "@/components/review/triage-context";
import { useCan } from "@/components/shell/viewer";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { Button } from "@/components/ui/button";
import { Markdown } from "@/components/ui/markdown";
import type { Finding } from "@/lib/review/finding";

/** A concession that waits for a person, with the reply that led to it. */
export function ConcessionCard({ finding }: { finding: Finding }): ReactNode {
  const canTriage = useCan("triage");
  const { concessions } = useTriage();
  const concession = concessions.of(finding);
  if (!concession) return null;
  const { to, url, reply, answer, reason } = concession;
  return (
    <div role="group" aria-label="Concession" className="flex flex-col gap-2 rounded-md border bg-subtle px-3 py-2.5">
      <p className="font-medium">
        The agent concedes this, after{" "}
        <a href={url} target="_blank" rel="noreferrer" className="link underline">
          a reply by {to}
        </a>
      </p>
      <Markdown className="border-l-2 pl-3 text-muted">{reply}</Markdown>
      <Markdown>{answer}</Markdown>
      <div className="flex flex-wrap items-center gap-1.5">
        {canTriage && (
          <>
            <Button size="sm" onClick={() => concessions.accept(finding)}>
              Accept: dismiss as {labelOf(reason).toLowerCase()}
              <ShortcutKeys id="acceptConcession" className="-mr-1 max-sm:hidden" />
            </Button>
            <Button size="sm" onClick={() => concessions.keep(finding)}>
              Keep the finding
              <ShortcutKeys id="keepFinding" className="-mr-1 max-sm:hidden" />
            </Button>
          </>
        )}
        <span className="text-xs text-muted">It counts as before until a person settles it.</span>
      </div>
    </div>
  );
}
