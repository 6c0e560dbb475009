"use client";

import { useMemo, type ReactNode } from "react";
import { AsideSection } from "@/components/pull/aside-section";
import { usePull } from "@/components/pull/pull-context";
import { Fold } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { Paged } from "@/components/ui/paged";
import { leadingPath, startingAt, type Cohort } from "@/lib/review/cohort";
import { plural } from "@/lib/util/format";
import type { AssessedReview } from "./assess-review";

function describeCohort({ paths, dependents }: Cohort): string {
  return `${plural(paths.length, "file")}${dependents > 0 ? `, used by ${plural(dependents, "other")}` : ""}`;
}

/** The cohorts, each with its files from dependencies to tests. */
export function ReadingOrder({ cohorts }: { cohorts: Cohort[] }): ReactNode {
  const { fileHref } = usePull();
  return (
    <AsideSection title="Reading order">
      <Paged items={[...cohorts.entries()]} first={6}>
        {([index, cohort]) => (
          <li key={cohort.name}>
            <Fold
              defaultOpen={index === 0}
              summary={
                <span className="wrap-anywhere">
                  <span className="text-fg">
                    {index + 1}. {cohort.name}
                  </span>{" "}
                  <span className="block text-xs">{describeCohort(cohort)}</span>
                </span>
              }
            >
              <Paged items={cohort.paths} first={8} className="mb-1.5 pl-5.5 font-mono text-xs/6 wrap-anywhere">
                {(path) => (
                  <li key={path}>
                    <Link href={fileHref(path)} className="hover:underline">
                      {path}
                    </Link>
                  </li>
                )}
              </Paged>
            </Fold>
          </li>
        )}
      </Paged>
    </AsideSection>
  );
}

/** The same array from one triage step to the next. While findings still come in, they do not move it. */
export function useReadingOrder(review: AssessedReview | null): Cohort[] {
  const cohorts = review?.cohorts;
  const path = review?.verdict ? leadingPath(review.cohorts, review.findings) : null;
  return useMemo(() => startingAt(cohorts ?? [], path), [cohorts, path]);
}
