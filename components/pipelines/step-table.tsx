import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import type { Graph } from "@/lib/review/graph";
import { STEP_KINDS } from "@/lib/review/pipelines/step-kinds";

export function StepTable({ graph, onRemove }: { graph: Graph; onRemove?(id: string): void }): ReactNode {
  return (
    <ul aria-label="Steps" className="divide-y">
      {graph.nodes.map(({ id, type, needs, when, agent, paths, prompt }) => (
        <li key={id} className="flex min-h-10 items-center gap-3 px-4 py-1.5">
          <span className="w-28 shrink-0 font-mono text-xs wrap-anywhere">{id}</span>
          <div className="min-w-0 flex-1 wrap-anywhere">
            <p className="line-clamp-2">{prompt ?? STEP_KINDS[type].does}</p>
            <p className="text-xs text-muted">
              {[agent, paths?.join(", "), needs.length > 0 && `after ${needs.join(", ")}`, when && `only if ${when}`]
                .filter(Boolean)
                .join(" · ")}
            </p>
          </div>
          {onRemove && type !== "open" && type !== "finalize" && (
            <IconButton size="sm" icon={X} label={`Remove ${id}`} onClick={() => onRemove(id)} />
          )}
        </li>
      ))}
    </ul>
  );
}
