"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { casesHref, pipelinesHref } from "@/components/links";
import { PageHeader } from "@/components/shell/page-header";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { QueryError } from "@/components/ui/query-error";
import { RelativeTime } from "@/components/ui/relative-time";
import { ShowMore } from "@/components/ui/show-more";
import { ReplayBadge } from "./replay-badge";

const PAGE = 50;

export function CasesPage(): ReactNode {
  const workspace = useWorkspace();
  const [limit, setLimit] = useState(PAGE);
  const query = useAppQuery("listCases", limit === PAGE ? {} : { limit }, { placeholderData: keepPreviousData });
  return (
    <>
      <PageHeader title="Cases">
        <ButtonLink href={pipelinesHref(workspace, "evolution")}>Improve the reviewers</ButtonLink>
      </PageHeader>
      <QueryError query={query} className="m-4" />
      {query.data?.rows.length === 0 && (
        <EmptyState icon={FlaskConical} title="No cases yet" className="sm:mt-16">
          A case is a claim that anyone can rerun. Prove or Verify fix on a finding makes one, and each of its runs
          keeps its evidence here.
        </EmptyState>
      )}
      <ul aria-label="Cases">
        {query.data?.rows.map(({ id, title, repository, createdAt, latest }) => (
          <li key={id} className="border-b">
            <Link
              href={casesHref(workspace, id)}
              className="flex min-h-10 flex-wrap items-center gap-x-3 px-4 py-1.5 -outline-offset-2 hover:bg-subtle md:px-6"
            >
              <span className="min-w-0 flex-1 basis-48 truncate font-medium">{title}</span>
              {latest && <ReplayBadge replay={latest} />}
              <span className="text-xs text-muted">
                {repository && `${repository} · `}
                <RelativeTime date={latest?.createdAt ?? createdAt} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
      <ShowMore query={query} onClick={() => setLimit(limit + PAGE)} />
    </>
  );
}
