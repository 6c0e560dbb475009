import type { ReactNode } from "react";

export function AsideSection({
  title,
  note,
  children,
}: {
  title: string;
  note?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="border-b px-4 py-4 sm:px-5">
      <div className="mb-2 flex items-baseline justify-between gap-3 text-xs text-muted">
        <h2 className="font-medium">{title}</h2>
        <span className="tabular-nums">{note}</span>
      </div>
      {children}
    </section>
  );
}
