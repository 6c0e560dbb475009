"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import { QueryError } from "@/components/ui/query-error";
import { AUDIT_TOPICS, type AuditTopic } from "@/lib/services/audit/topics";
import { AuditRow } from "./audit-row";
import { FILTER_PARAMS } from "./filter-params";

const TOPIC_LABELS: Record<AuditTopic, string> = {
  all: "Everything",
  triage: "Triage",
  publishing: "Publishing",
  reviews: "Reviews",
  members: "Members",
  settings: "Settings",
};

export function AuditCard(): ReactNode {
  const [filter, setFilter] = useQueryStates(FILTER_PARAMS, { history: "push" });
  const log = useAppQuery("getAuditLog", filter, { placeholderData: keepPreviousData });
  const { entries, next = null, actors } = log.data ?? {};
  const filters = (
    <div className="flex gap-2">
      <Select
        aria-label="Topic"
        className="w-32"
        value={filter.topic}
        onChange={({ target }) => setFilter({ topic: FILTER_PARAMS.topic.parse(target.value), after: null })}
      >
        {AUDIT_TOPICS.map((topic) => (
          <option key={topic} value={topic}>
            {TOPIC_LABELS[topic]}
          </option>
        ))}
      </Select>
      <Select
        aria-label="Who"
        className="w-36"
        value={filter.actor}
        onChange={({ target }) => setFilter({ actor: target.value, after: null })}
      >
        <option value="">Everyone</option>
        {actors?.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
    </div>
  );
  return (
    <Card
      title="Audit log"
      description="Who did what in this workspace, newest first."
      action={filters}
      className="p-0"
    >
      <QueryError query={log} className="m-4" />
      {entries?.length === 0 && (
        <p className="px-4 py-8 text-center text-muted">Nothing of that kind has happened yet.</p>
      )}
      <ol className="divide-y">
        {entries?.map((entry) => (
          <AuditRow key={entry.id} entry={entry} />
        ))}
      </ol>
      {(filter.after || next) && (
        <div className="flex justify-end gap-2 border-t px-4 py-3">
          <Button size="sm" disabled={!filter.after} onClick={() => setFilter({ after: null })}>
            Newest
          </Button>
          <Button size="sm" disabled={!next} onClick={() => setFilter({ after: next })}>
            Older
          </Button>
        </div>
      )}
    </Card>
  );
}
