"use client";

import { Controls, Handle, Position, ReactFlow, type BuiltInEdge, type Node, type NodeProps } from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { conditionOf, layersOf, type Graph, type GraphNode } from "@/lib/review/graph";
import { StatusBadge, type Status } from "./status";

const BOX = { width: 146, height: 56 };
const PITCH = { x: 174, y: 72 };

interface GraphViewProps {
  graph: Graph;
  /** By step. Without it, the graph is a definition and no run. */
  statuses?: Map<string, Status>;
  onPick?(id: string): void;
}

type StepNode = Node<{ step: GraphNode; status?: Status }>;

const NODE_TYPES = { step: StepBox };
// Given beforehand, so that the edges stay drawn while a live update replaces the nodes.
const HANDLES: StepNode["handles"] = [
  { type: "target", position: Position.Left, x: 0, y: BOX.height / 2 },
  { type: "source", position: Position.Right, x: BOX.width, y: BOX.height / 2 },
];

/** A picture of what the list of steps beside it says in words. On a phone it would be too small to read. */
export function GraphView({ graph, statuses, onPick }: GraphViewProps): ReactNode {
  const layers = layersOf(graph);
  const nodes = layers.flatMap((layer, column) =>
    layer.map((step, row): StepNode => ({
      ...BOX,
      measured: BOX,
      handles: HANDLES,
      id: step.id,
      type: "step",
      position: { x: column * PITCH.x, y: row * PITCH.y },
      data: { step, status: statuses?.get(step.id) },
    })),
  );
  const edges = graph.nodes.flatMap(({ id, needs }) =>
    [...new Set(needs)].map((need): BuiltInEdge => ({
      // It turns only just before its target, so that it passes behind no other step.
      type: "smoothstep",
      pathOptions: { stepPosition: 1, offset: (PITCH.x - BOX.width) / 2 - 4 },
      id: `${need}>${id}`,
      source: need,
      target: id,
      animated: statuses?.get(id) === "running",
    })),
  );
  const height = Math.min(Math.max(...layers.map(({ length }) => length)), 7) * PITCH.y + 72;
  return (
    <figure aria-label="Graph" style={{ height }} className="step-graph rounded-lg border bg-subtle max-sm:hidden">
      <ReactFlow
        // Another shape is fitted into view anew.
        key={layers.map(({ length }) => length).join()}
        {...{
          nodes,
          edges,
          nodeTypes: NODE_TYPES,
          nodesDraggable: false,
          nodesConnectable: false,
          nodesFocusable: false,
          edgesFocusable: false,
        }}
        {...{
          zoomOnScroll: false,
          preventScrolling: false,
          minZoom: 0.2,
          fitView: true,
          fitViewOptions: { maxZoom: 1, padding: "16px" },
        }}
        onNodeClick={onPick && ((_event, { id }) => onPick(id))}
      >
        <div data-repeatable>
          <Controls showInteractive={false} orientation="horizontal" />
        </div>
      </ReactFlow>
    </figure>
  );
}

function StepBox({ data: { step, status } }: NodeProps<StepNode>): ReactNode {
  const condition = conditionOf(step);
  return (
    <div
      className={cn(
        "flex size-full flex-col items-start justify-center gap-0.5 rounded-md border border-line-strong bg-canvas px-2.5",
        status === "skipped" && "border-dashed",
        status === "failed" && "border-danger",
      )}
    >
      <Handle type="target" position={Position.Left} className="invisible" />
      <p className="max-w-full truncate font-medium">{step.title}</p>
      {status ? (
        <StatusBadge status={status} />
      ) : (
        <p className="max-w-full truncate font-mono text-xs text-muted">
          {condition ? `if ${condition.output}` : step.id}
        </p>
      )}
      <Handle type="source" position={Position.Right} className="invisible" />
    </div>
  );
}
