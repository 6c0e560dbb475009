import { Bot, Check, CircleDashed, CircleSlash, Swords, UserCheck, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { usePull } from "@/components/pull/pull-context";
import { cn } from "@/components/ui/cn";
import type { Author, Finding } from "@/lib/review/finding";

interface Look {
  label: string;
  Icon: LucideIcon;
  colour: string;
}

export const STATUS_LOOKS = {
  agreed: { label: "Agent agreed", Icon: Bot, colour: "text-muted" },
  confirmed: { label: "Confirmed", Icon: UserCheck, colour: "text-accent" },
  disputed: { label: "Disputed", Icon: Swords, colour: "text-warning" },
  unconfirmed: { label: "Unconfirmed", Icon: CircleDashed, colour: "text-muted" },
  resolved: { label: "Resolved", Icon: Check, colour: "text-success" },
  dismissed: { label: "Dismissed", Icon: CircleSlash, colour: "text-muted" },
} satisfies Record<string, Look>;

/** A live finding shows its bucket, and in consensus whether a person has looked at it. */
function lookOf({ status, bucket, confirmations }: Finding, viewer: Author): Look {
  if (status === "resolved" || status === "dismissed") return STATUS_LOOKS[status];
  if (bucket !== "consensus") return STATUS_LOOKS[bucket];
  const authors = confirmations.map(({ author }) => author);
  if (authors.some(({ id }) => id === viewer.id)) return { ...STATUS_LOOKS.confirmed, label: "You confirmed" };
  if (authors.some(({ kind }) => kind === "person")) return STATUS_LOOKS.confirmed;
  return authors.some(({ kind }) => kind === "agent")
    ? STATUS_LOOKS.agreed
    : { ...STATUS_LOOKS.agreed, label: "Tool agreed" };
}

export function FindingStatus({ finding }: { finding: Finding }): ReactNode {
  const { label, Icon, colour } = lookOf(finding, usePull().pull.actor);
  return (
    <span className={cn("flex h-5 shrink-0 items-center gap-1.5 text-xs whitespace-nowrap @lg:ml-2 @lg:w-26", colour)}>
      <Icon aria-hidden className="size-3.5 shrink-0" />
      <span className="@max-lg:sr-only">{label}</span>
    </span>
  );
}
