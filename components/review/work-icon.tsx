import { Check, CircleAlert, CircleDashed, CircleSlash, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

const LOOKS = {
  waiting: { Icon: CircleDashed, look: "text-muted" },
  running: { Icon: LoaderCircle, look: "animate-spin text-accent" },
  finished: { Icon: Check, look: "text-success" },
  failed: { Icon: CircleAlert, look: "text-danger" },
  stopped: { Icon: CircleSlash, look: "text-muted" },
};
export type WorkState = keyof typeof LOOKS;

export function WorkIcon({ state }: { state: WorkState }): ReactNode {
  const { Icon, look } = LOOKS[state];
  return <Icon role="img" aria-label={state} className={cn("size-3.5 shrink-0", look)} />;
}
