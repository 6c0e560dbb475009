"use client";

import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import type { Rates } from "@/lib/review/cost/prices";
import type { PriceRow } from "@/lib/services/settings/prices";
import { plural } from "@/lib/util/format";
import { formatPrice } from "./dollars";

/** The table's columns and the form's fields. An optional part defaults to the input price. */
export const PRICE_PARTS: { part: keyof Rates; label: string; optional: boolean }[] = [
  { part: "input", label: "Input", optional: false },
  { part: "output", label: "Output", optional: false },
  { part: "cachedInput", label: "Cached input", optional: true },
  { part: "cacheWrite", label: "Cache write", optional: true },
];

export function PriceTable({ rows, onEdit }: { rows: PriceRow[]; onEdit?(row: PriceRow): void }): ReactNode {
  return (
    <div role="group" aria-label="Price table" tabIndex={0} className="relative overflow-x-auto rounded-b-lg">
      <table className="w-full text-right whitespace-nowrap tabular-nums [&_tr>*]:h-9 [&_tr>*]:px-2 [&_tr>:first-child]:pl-4">
        <thead className="text-xs text-muted [&_th]:font-medium">
          <tr>
            <th className="text-left">Model</th>
            {PRICE_PARTS.map(({ part, label, optional }) => (
              <th key={part} className={cn(optional && "max-sm:hidden")}>
                {label}
              </th>
            ))}
            <td className="w-0" />
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.model} className="border-t">
              <th scope="row" className="py-1.5 text-left font-normal wrap-anywhere whitespace-normal">
                <span className="mr-1">{row.model}</span> <OriginBadge {...row} />
                <LongContext {...row} />
              </th>
              {PRICE_PARTS.map(({ part, optional }) => (
                <td
                  key={part}
                  className={cn(optional && "max-sm:hidden", row.price?.[part] === undefined && "text-muted")}
                >
                  {row.price ? formatPrice(row.price[part] ?? row.price.input) : "–"}
                </td>
              ))}
              <td className="sticky right-0 bg-canvas">
                {onEdit && (
                  <IconButton
                    icon={Pencil}
                    size="sm"
                    label={`Edit ${row.model}`}
                    className="align-middle"
                    onClick={() => onEdit(row)}
                  />
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function OriginBadge({ origin, price }: PriceRow): ReactNode {
  if (origin === "list") return price ? null : <Badge tone="warning">No price</Badge>;
  if (origin === "other_name") return <Badge>As edited below</Badge>;
  return price ? <Badge tone="info">{origin === "added" ? "Added" : "Changed"}</Badge> : <Badge>Removed</Badge>;
}

function LongContext({ price }: PriceRow): ReactNode {
  if (!price?.longContext) return null;
  const { above, input, output } = price.longContext;
  return (
    <span className="block text-xs text-muted">
      Above {plural(above, "token")}: {formatPrice(input)} input, {formatPrice(output)} output
    </span>
  );
}
