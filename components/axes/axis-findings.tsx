"use client";

import type { ReactNode } from "react";
import { PriorityBadge } from "@/components/review-badges/priority-badge";
import { useTriage } from "@/components/review/triage-context";
import { CodeSpans } from "@/components/ui/code-spans";
import { Paged } from "@/components/ui/paged";
import { findingsBehind } from "@/lib/review/axes/finding-axes";
import type { Finding } from "@/lib/review/finding";

export function AxisFindings({ axis, findings }: { axis: string; findings: Finding[] }): ReactNode {
  const { reveal } = useTriage().selection;
  const behind = findingsBehind(axis, findings);
  if (behind.length === 0) return null;
  return (
    <Paged items={behind} first={5} className="border-t px-3 py-1.5">
      {({ id, priority, title }) => (
        <li key={id}>
          <button
            type="button"
            onClick={() => reveal(id)}
            className="flex gap-2 py-1 text-left wrap-anywhere hover:underline"
          >
            <PriorityBadge priority={priority} />
            <span>
              <CodeSpans text={title} />
            </span>
          </button>
        </li>
      )}
    </Paged>
  );
}
