import type { ReactNode } from "react";

/** The bar at the top of a page. Its children sit at the far end. */
export function PageHeader({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="flex h-12 items-center gap-2 border-b px-4 md:px-6">
      <h1 className="mr-auto truncate text-base font-semibold">{title}</h1>
      {children}
    </div>
  );
}
