import {
  CircleAlert,
  CircleDashed,
  CircleDot,
  CirclePlay,
  CircleUser,
  Hand,
  History,
  Hourglass,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import type { InboxGroup } from "@/lib/review/inbox";
import type { Inbox } from "@/lib/services/inbox/get-inbox";
import { PullRow } from "./pull-row";
import type { RowCursor } from "./use-row-cursor";

const LOOKS: Record<InboxGroup, { title: string; why: string; icon: LucideIcon; colour?: string }> = {
  turn: { title: "Your turn", why: "The longest wait first", icon: Hand, colour: "text-accent" },
  mine: { title: "Your pull requests", why: "You wrote these", icon: CircleUser },
  triage: { title: "Ready to publish", why: "Reviewed, not yet published", icon: CircleDot },
  failed: { title: "Failed", why: "The review did not finish", icon: CircleAlert, colour: "text-danger" },
  running: { title: "Running", why: "Being reviewed or published", icon: CirclePlay },
  stale: { title: "Stale", why: "Changed since its review", icon: History, colour: "text-warning" },
  not_reviewed: { title: "Not reviewed", why: "Open one and Ask AI", icon: CircleDashed },
  waiting: { title: "Waiting on the author", why: "Published, with no push since", icon: Hourglass },
};

type GroupSectionProps = Inbox["groups"][number] & { cursor: RowCursor; onShowMore(): void };

export function GroupSection({ group, total, rows, cursor, onShowMore }: GroupSectionProps): ReactNode {
  const { title, why, icon: Icon, colour = "text-muted" } = LOOKS[group];
  return (
    <section aria-label={title}>
      <div className="sticky top-0 z-10 flex h-8 items-center gap-2.5 border-b bg-subtle px-4 md:px-6">
        <Icon aria-hidden className={cn("size-4 p-px", colour)} />
        <h2 className="font-medium">
          {title} <span className="ml-1 font-normal text-muted tabular-nums">{total}</span>
        </h2>
        <p className="ml-auto text-xs text-muted max-sm:hidden">{why}</p>
      </div>
      <ul>
        {rows.map((row) => (
          <PullRow
            key={row.id}
            row={row}
            current={row.id === cursor.id}
            onFocus={cursor.moveTo}
            onDone={group === "turn" ? cursor.finish : undefined}
          />
        ))}
      </ul>
      {total > rows.length && (
        <p className="flex items-center gap-3 border-b py-1.5 pr-4 pl-10.5 text-muted md:pl-12.5">
          Showing {rows.length} of {total}
          <Button size="sm" onClick={onShowMore}>
            Show more
          </Button>
        </p>
      )}
    </section>
  );
}
