"use client";

import { Search } from "lucide-react";
import { useRef, type KeyboardEvent, type ReactNode } from "react";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Input, VERBATIM } from "@/components/ui/input";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { InboxFilter } from "@/lib/review/inbox";
import { RepositoryFilter } from "./repository-filter";

const VIEWS = [
  { value: "all", label: "All" },
  { value: "mine", label: "Mine" },
  { value: "requested", label: "Review requested" },
] as const;

interface FilterBarProps {
  filter: InboxFilter;
  onChange(change: Partial<InboxFilter>): void;
  repositories: string[];
  onLeaveSearch(): void;
  /** The count of results. */
  children: ReactNode;
}

export function FilterBar({ filter, onChange, repositories, onLeaveSearch, children }: FilterBarProps): ReactNode {
  const search = useRef<HTMLInputElement>(null);
  useShortcut("searchInbox", () => search.current?.select());

  function onSearchKey(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") {
      onChange({ search: "" });
      event.currentTarget.blur();
    } else if (event.key === "Enter" || event.key === "ArrowDown") {
      event.preventDefault();
      onLeaveSearch();
    }
  }

  return (
    <div role="search" className="flex flex-wrap items-center gap-2 border-b px-4 py-2 md:px-6">
      <div className="relative w-full sm:w-64">
        <Search aria-hidden className="pointer-events-none absolute top-[7px] left-2 size-3.5 text-muted" />
        <Input
          {...VERBATIM}
          ref={search}
          type="search"
          aria-label="Search pull requests"
          placeholder="Title, number, author, label"
          maxLength={500}
          value={filter.search}
          onChange={(event) => onChange({ search: event.target.value })}
          onKeyDown={onSearchKey}
          className="peer h-7 pl-7"
        />
        {!filter.search && (
          <ShortcutKeys
            id="searchInbox"
            className="pointer-events-none absolute top-[5px] right-1.5 peer-focus:hidden"
          />
        )}
      </div>
      <SegmentedControl label="Show" value={filter.view} options={VIEWS} onChange={(view) => onChange({ view })} />
      <RepositoryFilter
        repositories={repositories}
        value={filter.repository}
        onChange={(repository) => onChange({ repository })}
      />
      <p role="status" className="ml-auto text-xs text-muted tabular-nums max-md:sr-only">
        {children}
      </p>
    </div>
  );
}
