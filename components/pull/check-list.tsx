"use client";

import { Check, CircleMinus, Clock, X } from "lucide-react";
import type { ReactNode } from "react";
import { QueryError } from "@/components/ui/query-error";
import { Skeleton } from "@/components/ui/skeleton";
import type { CiCheck } from "@/lib/github/types";
import { AsideSection } from "./aside-section";
import { useChecks } from "./use-checks";

const STATES = {
  failure: { rank: 0, label: "Failed", Icon: X, colour: "text-danger" },
  pending: { rank: 1, label: "Pending", Icon: Clock, colour: "text-warning" },
  success: { rank: 2, label: "Passed", Icon: Check, colour: "text-success" },
  neutral: { rank: 3, label: "Neutral", Icon: CircleMinus, colour: "text-muted" },
};

export function CheckList(): ReactNode {
  const query = useChecks();
  const checks = query.data?.checks.toSorted((a, b) => STATES[a.state].rank - STATES[b.state].rank) ?? [];
  const passed = checks.filter(({ state }) => state === "success").length;
  const unread = query.data?.unread ?? [];
  const isWhole = query.data !== undefined && unread.length === 0;
  return (
    <AsideSection
      title="Checks"
      note={isWhole && checks.length > 0 ? `${passed} of ${checks.length} passed` : undefined}
    >
      <QueryError query={query} />
      {query.isPending && <Skeleton className="w-2/3" />}
      {isWhole && checks.length === 0 && <p className="text-muted">No check has reported on this commit.</p>}
      {unread.length > 0 && (
        <div className="mb-2">
          <p className="font-medium text-warning">{unreadLabel(checks)}</p>
          <UnreadCauses causes={unread} />
        </div>
      )}
      <ul className="flex flex-col gap-2">
        {checks.map((check, index) => (
          <CheckRow key={index} check={check} />
        ))}
      </ul>
    </AsideSection>
  );
}

export function unreadLabel(read: CiCheck[]): string {
  return read.length > 0 ? "Part of CI could not be read" : "CI could not be read";
}

export function UnreadCauses({ causes }: { causes: string[] }): ReactNode {
  return (
    <p className="text-xs wrap-anywhere text-muted">Checks that are not listed may have failed. {causes.join(" ")}</p>
  );
}

export function CheckRow({ check: { name, state, summary, url } }: { check: CiCheck }): ReactNode {
  const { label, Icon, colour } = STATES[state];
  return (
    <li className="flex gap-2">
      <Icon role="img" aria-label={label} className={`mt-[3px] size-3.5 shrink-0 ${colour}`} />
      <div className="min-w-0 wrap-anywhere">
        {/* Whoever reports a check chooses its address. */}
        {url && /^https?:\/\//i.test(url) ? (
          <a href={url} target="_blank" rel="noreferrer" className="hover:underline">
            {name}
          </a>
        ) : (
          name
        )}
        <p className="line-clamp-2 text-xs text-muted">{summary}</p>
      </div>
    </li>
  );
}
