"use client";

import type { ReactNode } from "react";
import { Select } from "@/components/ui/input";
import { Switch } from "@/components/ui/switch";
import { KINDS, STATUSES, type Finding } from "@/lib/review/finding";
import { STATUS_LABELS, labelOf } from "./labels";
import type { Filters } from "./use-filters";

interface FilterBarProps {
  findings: Finding[];
  filters: Filters;
  onChange(filters: Partial<Filters>): void;
}

export function FilterBar({ findings, filters, onChange }: FilterBarProps): ReactNode {
  const dismissed = findings.filter(({ status }) => status === "dismissed").length;
  return (
    <div className="flex flex-wrap items-center gap-2 max-sm:contents">
      <Select
        aria-label="Kind"
        className="h-7 max-sm:order-1 max-sm:min-w-0 max-sm:grow max-sm:basis-2/5"
        value={filters.kind ?? ""}
        onChange={({ target }) => onChange({ kind: KINDS.find((kind) => kind === target.value) ?? null })}
      >
        <option value="">Any kind</option>
        {KINDS.map((kind) => (
          <option key={kind} value={kind}>
            {labelOf(kind)}
          </option>
        ))}
      </Select>
      <Select
        aria-label="Status"
        className="h-7 max-sm:order-1 max-sm:min-w-0 max-sm:grow max-sm:basis-2/5"
        value={filters.status ?? ""}
        onChange={({ target }) => onChange({ status: STATUSES.find((status) => status === target.value) ?? null })}
      >
        <option value="">Any status</option>
        {STATUSES.map((status) => (
          <option key={status} value={status}>
            {STATUS_LABELS[status]}
          </option>
        ))}
      </Select>
      <Switch
        label={`Show dismissed${dismissed > 0 ? ` (${dismissed})` : ""}`}
        className="ml-1 text-muted tabular-nums"
        checked={filters.status ? filters.status === "dismissed" : filters.dismissed}
        disabled={filters.status !== null}
        onCheckedChange={(checked) => onChange({ dismissed: checked })}
      />
    </div>
  );
}
