"use client";

import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Markdown } from "@/components/ui/markdown";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { finalDecision, type BraintrustItem, type BraintrustReport } from "@/lib/review/panels/braintrust";
import { worstOf } from "@/lib/review/panels/severity";
import { SeverityBadge } from "./severity-badge";

const DECISIONS = [
  { value: "adopted", label: "Adopted" },
  { value: "rejected", label: "Rejected" },
] as const;

/** Items against lenses: a cell has the severity that its lens gave the item. Where it is narrow, each row is stacked. */
export function ItemMatrix({
  panelId,
  report: { items, lenses },
}: {
  panelId: string;
  report: BraintrustReport;
}): ReactNode {
  return (
    <div className="relative overflow-x-auto">
      <table aria-label="Items by lens" className="w-full text-left">
        <thead className="text-xs text-muted @max-2xl:sr-only [&_th]:px-1.5 [&_th]:pb-1 [&_th]:align-bottom [&_th]:font-normal">
          <tr>
            <th>Item</th>
            {lenses.map(({ name, model }) => (
              <th key={name} title={model} className="w-16 text-center">
                {name}
              </th>
            ))}
            <th className="w-40">Decision</th>
          </tr>
        </thead>
        {items.map((item) => (
          <ItemRows key={item.id} {...{ panelId, item, lenses }} />
        ))}
      </table>
    </div>
  );
}

function ItemRows({
  panelId,
  item,
  lenses,
}: {
  panelId: string;
  item: BraintrustItem;
  lenses: BraintrustReport["lenses"];
}): ReactNode {
  const [open, setOpen] = useState(false);
  const overrule = useCommand("overruleItem");
  const canTriage = useCan("triage");
  return (
    <tbody className="border-t [&_:is(td,th)]:p-1.5">
      <tr className="@max-2xl:flex @max-2xl:flex-wrap">
        <th scope="row" className="font-normal @max-2xl:w-full">
          <button
            type="button"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
            className="flex gap-1.5 text-left wrap-anywhere hover:underline"
          >
            <ChevronRight aria-hidden className={cn("mt-[3px] size-3.5 shrink-0 text-muted", open && "rotate-90")} />
            {item.title}
          </button>
        </th>
        {lenses.map(({ name, failure }) => {
          const own = item.raised.filter(({ lens }) => lens === name).map(({ severity }) => severity);
          return (
            <td
              key={name}
              data-lens={name}
              className={cn(
                "text-center text-xs text-muted @max-2xl:before:mr-1.5 @max-2xl:before:content-[attr(data-lens)]",
                own.length === 0 && !failure && "@max-2xl:hidden",
              )}
            >
              {own.length > 0 ? <SeverityBadge severity={worstOf(own)} /> : failure ? "failed" : "–"}
            </td>
          );
        })}
        <td className="@max-2xl:w-full">
          <SegmentedControl
            label={`Decision on ${item.title}`}
            value={finalDecision(item)}
            options={DECISIONS}
            disabled={!canTriage}
            onChange={(decision) => overrule.mutate({ panelId, item: item.id, decision })}
          />
          {item.overruled && (
            <p className="mt-0.5 text-xs text-muted">
              {item.overruled.decision === item.decision ? "Also decided" : "Overruled"} by {item.overruled.by}
            </p>
          )}
        </td>
      </tr>
      {open && (
        <tr>
          <td colSpan={lenses.length + 2}>
            <ItemDetail item={item} />
          </td>
        </tr>
      )}
    </tbody>
  );
}

function ItemDetail({ item: { raised, change, decision, reason } }: { item: BraintrustItem }): ReactNode {
  return (
    <div className="flex flex-col gap-2.5 pb-1.5 wrap-anywhere @2xl:pl-5">
      {raised.map(({ id, lens, basis, problem, evidence, refutation }) => (
        <div key={id} className="flex flex-col gap-1">
          <p className="flex items-center gap-1.5 font-medium">
            {lens} <Badge tone={basis === "fact" ? "info" : "neutral"}>{basis}</Badge>
          </p>
          <Markdown>{problem}</Markdown>
          {evidence && <Markdown className="text-muted">{`Evidence: ${evidence}`}</Markdown>}
          {refutation && (
            <Markdown className="text-muted">{`${refutation.refuted ? "Refuted" : "Withstood a refutation"}: ${refutation.reason}`}</Markdown>
          )}
        </div>
      ))}
      <div className="rounded-md bg-subtle px-3 py-2">
        <p className="font-medium">The change</p>
        <Markdown>{change}</Markdown>
      </div>
      {decision && <Markdown className="text-muted">{`The synthesis ${decision} it: ${reason}`}</Markdown>}
    </div>
  );
}
