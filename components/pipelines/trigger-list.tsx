"use client";

import { X, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { IconButton } from "@/components/ui/button";
import type { TriggerView } from "@/lib/services/pipelines/get-pipelines";
import { describeRule } from "./trigger-words";

export function TriggerList({ triggers }: { triggers: TriggerView[] }): ReactNode {
  const [remove, isAdmin] = [useCommand("removeTrigger"), useCan("admin")];
  if (triggers.length === 0) return null;
  return (
    <ul aria-label="Triggers" className="basis-full">
      {triggers.map(({ id, rule, addedBy, nextAt, problem }) => (
        <li key={id} className="flex min-h-7 items-center gap-2">
          <Zap aria-hidden className="size-3.5 shrink-0 text-accent" />
          <p className="min-w-0 wrap-anywhere">
            {describeRule(rule)}{" "}
            <span className="text-xs text-muted" suppressHydrationWarning>
              {`added by ${addedBy}${nextAt ? ` · next ${new Date(nextAt).toLocaleString("en-GB", { timeZone: rule.timeZone, dateStyle: "medium", timeStyle: "short" })}` : ""}`}
            </span>
            {problem && <span className="block text-danger">It could not start a run. {problem}</span>}
          </p>
          {isAdmin && (
            <IconButton size="sm" icon={X} label="Remove trigger" onClick={() => remove.mutate({ triggerId: id })} />
          )}
        </li>
      ))}
    </ul>
  );
}
