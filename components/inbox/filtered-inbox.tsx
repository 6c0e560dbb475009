"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import { useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { QueryError } from "@/components/ui/query-error";
import { Skeleton } from "@/components/ui/skeleton";
import { plural } from "@/lib/util/format";
import { EmptyInbox } from "./empty-inbox";
import { FilterBar } from "./filter-bar";
import { FILTER_PARAMS, FIRST_LIMITS, MORE_ROWS } from "./filter-params";
import { GroupSection } from "./group-section";
import { useRowCursor } from "./use-row-cursor";

/** `children` are notices, shown between the filters and the list. */
export function FilteredInbox({ repositories, children }: { repositories: string[]; children: ReactNode }): ReactNode {
  const [filter, setFilter] = useQueryStates(FILTER_PARAMS);
  const [limits, setLimits] = useState(FIRST_LIMITS);
  const inbox = useAppQuery("getInbox", { ...filter, limits }, { placeholderData: keepPreviousData });
  const groups = inbox.data?.groups ?? [];
  const cursor = useRowCursor(groups.flatMap(({ rows }) => rows));
  const matches = groups.reduce((sum, { total }) => sum + total, 0);
  const openCount = inbox.data?.openCount ?? 0;

  return (
    <>
      <FilterBar filter={filter} onChange={setFilter} repositories={repositories} onLeaveSearch={cursor.toFirst}>
        {(openCount > 0 || inbox.data?.sync === "synced") &&
          `${matches === openCount ? "" : `${matches} of `}${plural(openCount, "open pull request")}`}
      </FilterBar>
      <div className="flex flex-col gap-2 border-b px-4 py-3 empty:hidden md:px-6">
        <QueryError query={inbox} title="The inbox could not be loaded" />
        {children}
      </div>
      {inbox.isPending && <LoadingRows />}
      {inbox.data && matches === 0 && (
        <EmptyInbox filter={filter} openCount={openCount} sync={inbox.data.sync} onClear={() => setFilter(null)} />
      )}
      <div className="pb-16">
        {groups.map((group) => (
          <GroupSection
            key={group.group}
            {...group}
            cursor={cursor}
            onShowMore={() => setLimits({ ...limits, [group.group]: group.rows.length + MORE_ROWS })}
          />
        ))}
      </div>
    </>
  );
}

function LoadingRows(): ReactNode {
  return ["w-2/5", "w-1/4", "w-1/3"].map((width) => (
    <div key={width} className="flex h-10 items-center border-b px-4 md:px-6">
      <Skeleton className={width} />
    </div>
  ));
}
