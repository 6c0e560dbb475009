"use client";

import type { ReactNode } from "react";
import { formatDuration } from "@/components/insights/figures";
import { AgentChips } from "@/components/review/agent-chips";
import { tokenCount } from "@/components/review/labels";
import { FactList } from "@/components/ui/fact-list";
import { Fold } from "@/components/ui/fold";
import { Markdown } from "@/components/ui/markdown";
import { STEP_KINDS } from "@/lib/review/pipelines/step-kinds";
import { fill } from "@/lib/review/pipelines/template";
import type { RunStepView, RunView } from "@/lib/services/pipelines/get-runs";
import { StatusBadge, statusOfStep } from "./status";

export function RunStep({ run, step }: { run: RunView; step: RunStepView }): ReactNode {
  const { node, status, note, output, text, seconds, agentRuns } = step;
  const tokens = agentRuns.reduce((sum, each) => sum + each.inputTokens + each.outputTokens, 0);
  const withheld = run.dryRun && ["comment", "publish", "coder"].includes(node.type);
  return (
    <li id={`step-${node.id}`} aria-label={node.title} className="flex flex-col gap-1.5 px-4 py-2.5 target:bg-subtle">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h3 className="font-medium">{node.title}</h3>
        <AgentChips runs={agentRuns} />
        <span className="ml-auto text-xs text-muted tabular-nums">
          {[tokens > 0 && tokenCount(tokens), seconds !== null && status !== "skipped" && formatDuration(seconds)]
            .filter(Boolean)
            .join(" · ")}
        </span>
        <StatusBadge status={statusOfStep(step)} />
      </div>
      <Fold summary="Input" className="text-xs">
        <FactList facts={inputOf(run, step)} className="py-1 pl-5.5 whitespace-pre-wrap" />
      </Fold>
      {note && (
        <p
          className={`wrap-anywhere ${status === "failed" ? "text-danger" : status === "running" ? "text-muted" : "text-warning"}`}
        >
          {note}
        </p>
      )}
      {(text ?? output) && (
        <Fold defaultOpen summary={<span className="text-xs">{withheld ? "What it would send" : "Output"}</span>}>
          <div className="mt-1 ml-5.5 border-l-2 pl-3">
            <Markdown>{text ?? output ?? ""}</Markdown>
          </div>
        </Fold>
      )}
    </li>
  );
}

function inputOf({ inputs, steps, headSha }: RunView, { node }: RunStepView): [string, string][] {
  const said = (id: string): string | undefined => steps.find((step) => step.node.id === id)?.text ?? undefined;
  const prompt = fill(
    node.prompt ?? "",
    ({ of, name }) => (of === "input" ? inputs[name] : said(name)) ?? `{{${name}}}`,
  );
  return Object.entries({
    Task: STEP_KINDS[node.type].does,
    ...(node.type === "coder" ? { Ticket: inputs.ticket } : { Commit: headSha }),
    After: node.needs.join(", "),
    "Only if": node.when,
    Agent: node.agent,
    Files: node.paths?.join(", "),
    Prompt: prompt,
    Template: node.body,
    Routes: Object.entries(node.routes ?? {})
      .map(([name, when]) => `${name}: ${when}`)
      .join("\n"),
  }).filter((entry): entry is [string, string] => Boolean(entry[1]));
}
