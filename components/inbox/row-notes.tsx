import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { TurnReason } from "@/lib/review/turn";
import type { InboxRow } from "@/lib/services/inbox/inbox-rows";
import { plural } from "@/lib/util/format";

const REASONS: Record<TurnReason["kind"], string> = {
  requested: "Requested from you",
  replied: "The author replied",
  pushed: "Pushed since your review",
  ready: "The review you asked for is ready",
  failed: "The review you asked for failed",
};

/** Why it is the reader's turn, or where their own pull request stands. */
export function RowNotes({ row }: { row: InboxRow }): ReactNode {
  if (row.group !== "turn" && row.group !== "mine") return null;
  return (
    <span className="order-2 flex basis-full flex-wrap items-center gap-1 text-xs text-muted">
      {row.group === "turn" ? (
        <span className="text-accent">
          {row.reasons.map(({ kind, team }) => (team ? `Requested from ${team}` : REASONS[kind])).join(" · ")}
        </span>
      ) : (
        standingOf(row).map(([text, tone]) => (
          <Badge key={text} tone={tone} className="max-w-full">
            <span className="truncate">{text}</span>
          </Badge>
        ))
      )}
    </span>
  );
}

function standingOf({ standing, waitsFor }: InboxRow): [string, Tone][] {
  const lists: [string, string[], Tone][] = [
    ["Changes requested by", standing?.changesRequestedBy ?? [], "danger"],
    ["Approved by", standing?.approvedBy ?? [], "success"],
    ["Waiting for", waitsFor, "neutral"],
  ];
  const notes = lists.flatMap(([words, names, tone]): [string, Tone][] =>
    names.length > 0 ? [[`${words} ${names.join(", ")}`, tone]] : [],
  );
  if (standing?.openThreads) notes.push([plural(standing.openThreads, "open thread"), "neutral"]);
  return notes.length > 0 ? notes : [["No review is requested", "neutral"]];
}
