"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { RepositoryFilter } from "@/components/inbox/repository-filter";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Spinner } from "@/components/ui/spinner";
import type { InsightsFilter } from "@/lib/services/insights/scope";

const PERIOD_OPTIONS = [
  { value: "7d", label: "7 days" },
  { value: "30d", label: "30 days" },
  { value: "90d", label: "90 days" },
  { value: "all", label: "All time" },
] as const;

interface FilterBarProps {
  filter: InsightsFilter;
  onChange(change: Partial<InsightsFilter>): void;
  /** The figures below are still those of the previous filter. */
  loading: boolean;
}

export function FilterBar({ filter, onChange, loading }: FilterBarProps): ReactNode {
  const { data: repositories = [] } = useAppQuery("listRepositories", {});

  return (
    <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2 md:px-6">
      <SegmentedControl
        label="Period"
        value={filter.period}
        options={PERIOD_OPTIONS}
        onChange={(period) => onChange({ period })}
      />
      <RepositoryFilter
        repositories={repositories.map(({ fullName }) => fullName)}
        value={filter.repository}
        onChange={(repository) => onChange({ repository })}
      />
      {loading && <Spinner />}
    </div>
  );
}
