import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

export interface Column<Row> {
  heading: string;
  text(row: Row): string;
  /** Draws the column as a part of the row's bar, with a background class. */
  bar?: { fill: string; size(row: Row): number };
}

interface BarTableProps<Row> {
  /** The heading of the first column. */
  subject: string;
  rows: Row[];
  nameOf(row: Row): string;
  columns: Column<Row>[];
  /** The text to show when there are no rows. */
  empty: string;
}

/** A bar chart that is its own table: each bar lies under the name of the row whose numbers it draws. */
export function BarTable<Row>({ subject, rows, nameOf, columns, empty }: BarTableProps<Row>): ReactNode {
  if (rows.length === 0) return <p className="py-6 text-center text-muted">{empty}</p>;
  const bars = columns.flatMap(({ bar }) => bar ?? []);
  const longest = Math.max(...rows.map((row) => bars.reduce((sum, { size }) => sum + size(row), 0)));
  return (
    <table className="w-full tabular-nums">
      <thead className="text-xs text-muted">
        <tr className="align-bottom">
          <th scope="col" className="w-full pb-1 text-left font-normal">
            {subject}
          </th>
          {columns.map(({ heading, bar }) => (
            <th key={heading} scope="col" className="pb-1 pl-2 text-right font-normal sm:pl-4 sm:whitespace-nowrap">
              {bar && (
                <span
                  aria-hidden
                  className={cn("mb-1 ml-auto block size-2 rounded-xs sm:mr-1.5 sm:mb-0 sm:inline-block", bar.fill)}
                />
              )}
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={nameOf(row)}>
            <th scope="row" className="py-1.5 text-left font-normal wrap-anywhere">
              {nameOf(row)}
              <span aria-hidden className="mt-1 flex h-2 gap-px">
                {bars
                  .filter(({ size }) => size(row) > 0)
                  .map(({ fill, size }) => (
                    <span
                      key={fill}
                      className={cn("min-w-0.5 rounded-xs", fill)}
                      style={{ width: `${(100 * size(row)) / longest}%` }}
                    />
                  ))}
              </span>
            </th>
            {columns.map(({ heading, text }) => (
              <td key={heading} className="pl-2 text-right whitespace-nowrap sm:pl-4">
                {text(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
