import { Fragment, type ReactNode } from "react";
import { cn } from "./cn";

export type Fact = [name: string, value: ReactNode];

/** Names in one column and their values in the next. */
export function FactList({ facts, className }: { facts: Fact[]; className?: string }): ReactNode {
  return (
    <dl className={cn("grid grid-cols-[6rem_1fr] items-baseline gap-x-4 gap-y-1.5 empty:hidden", className)}>
      {facts.map(([name, value]) => (
        <Fragment key={name}>
          <dt className="wrap-anywhere text-muted">{name}</dt>
          <dd className="min-w-0 wrap-anywhere">{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
