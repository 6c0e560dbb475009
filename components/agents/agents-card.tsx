"use client";

import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { settingsHref } from "@/components/links";
import { FixedSetupNotice } from "@/components/settings/fixed-setup-notice";
import { useCan, useSetupIsFixed } from "@/components/shell/viewer";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Link } from "@/components/ui/link";
import { QueryError } from "@/components/ui/query-error";
import { LEAD, LEVEL_REVIEWERS, LEVELS, type AgentName } from "@/lib/review/levels";
import type { AgentView } from "@/lib/services/agents/get-agents";
import { AgentDialog } from "./agent-dialog";

export function AgentsCard(): ReactNode {
  const query = useAppQuery("getAgents", {});
  const canEdit = useCan("admin");
  const [editing, setEditing] = useState<AgentView | null>(null);
  return (
    <>
      <FixedSetupNotice page="agents" />
      <Card title="Agents" description={<Description />} className="p-0">
        <QueryError query={query} className="m-4" />
        <ul className="divide-y">
          {query.data?.agents.map((agent) => (
            <AgentRow key={agent.name} agent={agent} onEdit={canEdit ? () => setEditing(agent) : undefined} />
          ))}
        </ul>
        {!canEdit && <p className="border-t px-4 py-3 text-muted">Only an admin can change this.</p>}
        {editing && query.data && (
          <AgentDialog agent={editing} endpoints={query.data.endpoints} onClose={() => setEditing(null)} />
        )}
      </Card>
    </>
  );
}

function Description(): ReactNode {
  const workspace = useWorkspace();
  if (useSetupIsFixed()) return "Each has its own brief.";
  return (
    <>
      Each has its own brief, and can have its own model. To have findings checked by another vendor’s model,{" "}
      <Link href={settingsHref(workspace, "connections")} className="link">
        add an endpoint
      </Link>{" "}
      and give it to a reviewer.
    </>
  );
}

function AgentRow({ agent, onEdit }: { agent: AgentView; onEdit?(): void }): ReactNode {
  const { name, brief, builtInBrief, choice, runsOn } = agent;
  const facts = [runsOn.model, choice.endpoint ?? "default endpoint", runsOn.effort && `${runsOn.effort} effort`];
  return (
    <li aria-label={name} className="flex flex-col gap-1.5 px-4 py-3">
      <div className="flex items-start gap-3">
        <div className="min-w-0 flex-1">
          <div className="flex flex-wrap items-baseline gap-x-2">
            <h3 className="font-medium">{name}</h3>
            <span className="text-xs text-muted">{dutyOf(name)}</span>
          </div>
          <p className="wrap-anywhere">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        {onEdit && (
          <Button size="sm" aria-label={`Edit ${name}`} onClick={onEdit}>
            Edit
          </Button>
        )}
      </div>
      <Disclosure
        summary={
          <>
            Brief{" "}
            {brief !== null && (
              <Badge tone="info" className="ml-1">
                Edited
              </Badge>
            )}
          </>
        }
      >
        <p className="rounded-md bg-subtle p-3 wrap-anywhere whitespace-pre-wrap">{brief ?? builtInBrief}</p>
      </Disclosure>
    </li>
  );
}

function dutyOf(name: AgentName): string {
  if (name === LEAD) return "Merges duplicates, ranks the findings and writes the walkthrough";
  const levels = LEVELS.filter((level) => LEVEL_REVIEWERS[level].includes(name));
  if (levels.length === 0) return "Reviews where a pipeline names it, or when you add it to a review";
  return `Reviews at ${levels.length === LEVELS.length ? "every level" : levels.join(" and ")}`;
}
