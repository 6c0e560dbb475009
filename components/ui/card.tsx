import { useId, type ReactNode } from "react";
import { cn } from "./cn";

interface CardProps {
  title: ReactNode;
  description?: ReactNode;
  /** Sits opposite the title. */
  action?: ReactNode;
  /** For the body: `p-0` lets rows run from edge to edge. */
  className?: string;
  children: ReactNode;
}

/** A titled region with a thin outline. */
export function Card({ title, description, action, className, children }: CardProps): ReactNode {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId} className="min-w-0 rounded-lg border">
      <div className="border-b px-4 py-3">
        <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
          <h2 id={titleId} className="text-base font-medium">
            {title}
          </h2>
          {action}
        </div>
        {description && <p className="mt-0.5 text-muted">{description}</p>}
      </div>
      <div className={cn("p-4", className)}>{children}</div>
    </section>
  );
}
