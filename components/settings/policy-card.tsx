"use client";

import { useQueryClient } from "@tanstack/react-query";
import { RadioGroup } from "radix-ui";
import { useId, type ReactNode } from "react";
import { toast } from "sonner";
import { queryKey } from "@/components/data/query-key";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { QueryError } from "@/components/ui/query-error";
import { Switch } from "@/components/ui/switch";
import { DEFAULT_LEVEL, LEVEL_REVIEWERS, LEVELS, levelSchema, type Level } from "@/lib/review/levels";
import { MOST_UP_FRONT } from "@/lib/review/ranking";
import { GatesField } from "./gates-field";
import { PolicyForm } from "./policy-form";

const LOOKS: Record<Level, { name: string; summary: string }> = {
  light: {
    name: "Light",
    summary:
      "The quickest and cheapest. With one reviewer there is no cross-check, so only a person confirms findings.",
  },
  balanced: {
    name: "Balanced",
    summary: "Three reviewers, who try to refute each other’s findings.",
  },
  thorough: {
    name: "Thorough",
    summary: "Adds two specialists. It uses the most tokens.",
  },
};

export function PolicyCard(): ReactNode {
  const client = useQueryClient();
  const policy = useAppQuery("getPolicy", {});
  const canEdit = useCan("admin");
  const update = useCommand("updatePolicy", {
    onMutate: (change) => client.setQueryData(queryKey("getPolicy", {}), (old) => old && { ...old, ...change }),
    scope: { id: "policy" },
    onSuccess: (_policy, { level }) =>
      toast.success(level ? `Saved. The next review is ${level}.` : "Saved", { id: "policy" }),
  });
  return (
    <Card
      title="Workspace policy"
      description="Applies from the next review on. One that is running keeps its settings."
    >
      <QueryError query={policy} className="mb-4" />
      <h3 className="font-medium">Review level</h3>
      <p className="mb-3 text-muted">
        Sets who reviews, and how many of the findings that the lead ranks highest are shown up front. The rest are
        kept, folded under More findings.
      </p>
      <RadioGroup.Root
        aria-label="Review level"
        value={policy.data?.level ?? null}
        onValueChange={(level) => update.mutate({ level: levelSchema.parse(level) })}
        disabled={!canEdit}
        className="divide-y overflow-hidden rounded-md border"
      >
        {LEVELS.map((level) => (
          <LevelOption key={level} level={level} />
        ))}
      </RadioGroup.Root>
      {policy.data && (
        <GatesField gates={policy.data.gates} disabled={!canEdit} onChange={(gates) => update.mutate({ gates })} />
      )}
      <h3 className="mt-6 mb-1.5 font-medium">Second opinions</h3>
      <Switch
        label="Convene a jury on a doubtful gate: a Block that rests on an unconfirmed finding, or a disputed P0"
        checked={policy.data?.juryOnDoubt ?? false}
        disabled={!canEdit}
        onCheckedChange={(juryOnDoubt) => update.mutate({ juryOnDoubt })}
      />
      <h3 className="mt-6 mb-1.5 font-medium">Evidence</h3>
      <Switch
        label="Prove every P0 and P1 bug with a test, where the sandbox is on"
        checked={policy.data?.proveSerious ?? false}
        disabled={!canEdit}
        onCheckedChange={(proveSerious) => update.mutate({ proveSerious })}
      />
      {policy.data && <PolicyForm policy={policy.data} canEdit={canEdit} />}
      {!canEdit && <p className="mt-3 text-muted">Only an admin can change this.</p>}
    </Card>
  );
}

function LevelOption({ level }: { level: Level }): ReactNode {
  const id = useId();
  const { name, summary } = LOOKS[level];
  return (
    <label className="flex gap-3 p-3 has-enabled:cursor-pointer has-enabled:hover:bg-subtle has-aria-checked:bg-subtle">
      <RadioGroup.Item
        value={level}
        aria-label={name}
        aria-describedby={id}
        // A choice is saved at once, so an arrow key only moves to it, and Space makes it.
        onFocus={(event) => event.preventDefault()}
        className="mt-0.5 size-4 shrink-0 rounded-full border border-line-control bg-canvas aria-checked:border-5 aria-checked:border-fg"
      />
      <span className="min-w-0">
        <span className="flex items-center gap-2 font-medium">
          {name} {level === DEFAULT_LEVEL && <Badge>Default</Badge>}
        </span>
        <span id={id}>
          <span className="block text-muted">{summary}</span>
          <span className="mt-1.5 grid grid-cols-[auto_1fr] gap-x-3 text-xs/5">
            <span className="text-muted">Reviewers</span> <span>{LEVEL_REVIEWERS[level].join(", ")}</span>{" "}
            <span className="text-muted">Up front</span>{" "}
            <span>Every P0, and at most {MOST_UP_FRONT[level]} others</span>
          </span>
        </span>
      </span>
    </label>
  );
}
