import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** `h1` when it is all that the page holds. */
  heading?: "h1" | "h2";
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function EmptyState(props: EmptyStateProps): ReactNode {
  const { icon: Icon, heading: Heading = "h2", title, action, className, children } = props;
  return (
    <div className={cn("mx-auto flex max-w-md flex-col items-center px-6 py-16 text-center", className)}>
      <span className="mb-3 grid size-9 place-items-center rounded-lg border bg-subtle text-muted">
        <Icon aria-hidden className="size-4" />
      </span>
      <Heading className="text-base font-medium">{title}</Heading>
      {children && <div className="mt-1 text-pretty wrap-anywhere text-muted">{children}</div>}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}
