"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { MessagesSquare, Plus, Scale } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { conversationHref, planJuryHref } from "@/components/links";
import { ResultBadge } from "@/components/panels/result-badge";
import { PageHeader } from "@/components/shell/page-header";
import { useCan } from "@/components/shell/viewer";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { QueryError } from "@/components/ui/query-error";
import { RelativeTime } from "@/components/ui/relative-time";
import { ShowMore } from "@/components/ui/show-more";
import type { DecisionRow } from "@/lib/services/panels/get-decisions";
import { NewConversationDialog } from "./new-conversation-dialog";
import { PlanDialog } from "./plan-dialog";

const PAGE = 50;

export function DecisionsPage(): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const [dialog, setDialog] = useState<"conversation" | "plan" | null>(null);
  const query = useAppQuery("listDecisions", limit === PAGE ? {} : { limit }, { placeholderData: keepPreviousData });
  const canReview = useCan("review");
  return (
    <>
      <PageHeader title="Decisions">
        {canReview && (
          <>
            <Button onClick={() => setDialog("plan")}>
              <Scale aria-hidden />
              Jury on a plan
            </Button>
            <Button variant="primary" onClick={() => setDialog("conversation")}>
              <Plus aria-hidden />
              <span className="max-sm:sr-only">New conversation</span>
            </Button>
          </>
        )}
      </PageHeader>
      <QueryError query={query} className="m-4" />
      {query.data?.rows.length === 0 && (
        <EmptyState icon={MessagesSquare} title="Get a second opinion before you decide" className="sm:mt-16">
          Talk a design through with the lead, then convene a braintrust to attack it from several sides. Or put a
          written plan to a jury of three.
        </EmptyState>
      )}
      <ul aria-label="Decisions">
        {query.data?.rows.map((row) => (
          <Row key={row.id} {...row} />
        ))}
      </ul>
      <ShowMore query={query} onClick={() => setLimit(limit + PAGE)} />
      {dialog === "conversation" && <NewConversationDialog onClose={() => setDialog(null)} />}
      {dialog === "plan" && <PlanDialog onClose={() => setDialog(null)} />}
    </>
  );
}

function Row({ id, kind, title, repository, by, at, outcome }: DecisionRow): ReactNode {
  const workspace = useWorkspace();
  const [Icon, href] =
    kind === "plan" ? [Scale, planJuryHref(workspace, id)] : [MessagesSquare, conversationHref(workspace, id)];
  return (
    <li className="border-b">
      <Link
        href={href}
        className="flex min-h-10 flex-wrap items-center gap-x-3 px-4 py-1.5 -outline-offset-2 hover:bg-subtle md:px-6"
      >
        <Icon role="img" aria-label={kind} className="size-3.5 shrink-0 text-muted" />
        <span className="min-w-0 flex-1 basis-48 truncate font-medium">{title}</span>
        {outcome === "running" && <Badge tone="info">Sitting</Badge>}
        {outcome === "failed" && <Badge tone="danger">Did not finish</Badge>}
        {outcome && outcome !== "running" && outcome !== "failed" && <ResultBadge result={outcome} />}
        <span className="text-xs text-muted">
          {repository && `${repository} · `}
          {by} · <RelativeTime date={at} />
        </span>
      </Link>
    </li>
  );
}
