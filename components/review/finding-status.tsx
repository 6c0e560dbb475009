import { Check, CheckCheck, CircleDashed, CircleSlash, Swords, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { Bucket, Finding } from "@/lib/review/finding";

const LOOKS: Record<Bucket | "resolved" | "dismissed", { label: string; Icon: LucideIcon; colour: string }> = {
  consensus: { label: "Confirmed", Icon: CheckCheck, colour: "text-fg" },
  disputed: { label: "Disputed", Icon: Swords, colour: "text-warning" },
  unconfirmed: { label: "Unconfirmed", Icon: CircleDashed, colour: "text-muted" },
  resolved: { label: "Resolved", Icon: Check, colour: "text-success" },
  dismissed: { label: "Dismissed", Icon: CircleSlash, colour: "text-muted" },
};

/** A live finding shows its bucket, which says more than its status. */
export function FindingStatus({ finding: { status, bucket } }: { finding: Finding }): ReactNode {
  const { label, Icon, colour } = LOOKS[status === "resolved" || status === "dismissed" ? status : bucket];
  return (
    <span className={cn("whitespace-nowrap flex h-5 shrink-0 items-center gap-1.5 text-xs @lg:w-23", colour)}>
      <Icon aria-hidden className="size-3.5 shrink-0" />
      <span className="@max-lg:sr-only">{label}</span>
    </span>
  );
}
