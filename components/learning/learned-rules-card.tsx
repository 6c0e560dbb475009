"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { Card } from "@/components/ui/card";
import { QueryError } from "@/components/ui/query-error";
import { RuleRow } from "./rule-row";

export function LearnedRulesCard(): ReactNode {
  const rules = useAppQuery("listLearnedRules", {});
  return (
    <Card
      title="Learned rules"
      description="What your team told its reviewers to leave alone. A rule folds a finding under More findings, but never a P0 or a security finding."
      className="p-0"
    >
      <QueryError query={rules} className="m-4" />
      {rules.data?.length === 0 && (
        <p className="px-4 py-8 text-center text-muted">None yet. Dismiss a finding, then choose “Remember this”.</p>
      )}
      <ul className="divide-y">
        {rules.data?.map((rule) => (
          <RuleRow key={rule.id} rule={rule} />
        ))}
      </ul>
    </Card>
  );
}
