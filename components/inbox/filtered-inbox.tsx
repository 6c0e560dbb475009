"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { ChevronDown, ChevronRight, CircleCheck } from "lucide-react";
import { useQueryState, useQueryStates } from "nuqs";
import { useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { Button } from "@/components/ui/button";
import { QueryError } from "@/components/ui/query-error";
import { Skeleton } from "@/components/ui/skeleton";
import type { Inbox } from "@/lib/services/inbox/get-inbox";
import { plural } from "@/lib/util/format";
import { EmptyInbox } from "./empty-inbox";
import { FilterBar } from "./filter-bar";
import { FILTER_PARAMS, FIRST_LIMITS, MORE_ROWS, OTHERS_PARAM } from "./filter-params";
import { GroupSection } from "./group-section";
import { PersonalNotices } from "./personal-notices";
import { useRowCursor } from "./use-row-cursor";

/** `children` are notices, shown between the filters and the list. */
export function FilteredInbox({ repositories, children }: { repositories: string[]; children: ReactNode }): ReactNode {
  const [filter, setFilter] = useQueryStates(FILTER_PARAMS);
  const [limits, setLimits] = useState(FIRST_LIMITS);
  const inbox = useAppQuery("getInbox", { ...filter, limits }, { placeholderData: keepPreviousData });
  const groups = inbox.data?.groups ?? [];
  const own = groups.filter(({ group }) => group === "turn" || group === "mine");
  const others = groups.filter((group) => !own.includes(group));
  const [unfolded, setUnfolded] = useQueryState("others", OTHERS_PARAM);
  const isFiltered = filter.search !== "" || filter.repository !== "" || filter.view !== "all";
  const folds = Boolean(inbox.data?.isPersonal) && !isFiltered;
  const shownOthers = folds && !unfolded ? [] : others;
  const cursor = useRowCursor([...own, ...shownOthers].flatMap(({ rows }) => rows));
  const matches = totalOf(groups);
  const openCount = inbox.data?.openCount ?? 0;

  const section = (group: Inbox["groups"][number]): ReactNode => (
    <GroupSection
      key={group.group}
      {...group}
      cursor={cursor}
      onShowMore={() => setLimits({ ...limits, [group.group]: group.rows.length + MORE_ROWS })}
    />
  );

  return (
    <>
      <FilterBar filter={filter} onChange={setFilter} repositories={repositories} onLeaveSearch={cursor.toFirst}>
        {(openCount > 0 || inbox.data?.sync === "synced") &&
          `${matches === openCount ? "" : `${matches} of `}${plural(openCount, "open pull request")}`}
      </FilterBar>
      <div className="flex flex-col gap-2 border-b px-4 py-3 empty:hidden md:px-6">
        <QueryError query={inbox} title="The inbox could not be loaded" />
        {children}
        {inbox.data && <PersonalNotices inbox={inbox.data} />}
      </div>
      {inbox.isPending && <LoadingRows />}
      {inbox.data && matches === 0 && <EmptyInbox filter={filter} inbox={inbox.data} onClear={() => setFilter(null)} />}
      <div className="pb-16">
        {folds && matches > 0 && own[0]?.group !== "turn" && (
          <p className="flex items-center gap-2.5 border-b px-4 py-6 font-medium md:px-6">
            <CircleCheck aria-hidden className="size-4 text-success" />
            Nothing is waiting for you.
          </p>
        )}
        {own.map(section)}
        {folds && others.length > 0 && (
          <div className="border-b px-2 py-2 md:px-4">
            <Button variant="ghost" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
              {unfolded ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
              Everyone else’s <span className="font-normal text-muted tabular-nums">{totalOf(others)}</span>
            </Button>
          </div>
        )}
        {shownOthers.map(section)}
      </div>
    </>
  );
}

function totalOf(groups: Inbox["groups"]): number {
  return groups.reduce((sum, { total }) => sum + total, 0);
}

function LoadingRows(): ReactNode {
  return ["w-2/5", "w-1/4", "w-1/3"].map((width) => (
    <div key={width} className="flex h-10 items-center border-b px-4 md:px-6">
      <Skeleton className={width} />
    </div>
  ));
}
