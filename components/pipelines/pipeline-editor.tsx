"use client";

import { Plus } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { parsePipeline } from "@/lib/review/pipelines/definition";
import { removeStep } from "@/lib/review/pipelines/edit";
import { GraphView } from "./graph-view";
import { StepDialog } from "./step-dialog";
import { StepTable } from "./step-table";

const VIEWS = [
  { value: "form", label: "Form" },
  { value: "yaml", label: "YAML" },
] as const;

interface PipelineEditorProps {
  name: string;
  yaml: string;
  onChange?(yaml: string): void;
}

/** The form and the graph are both views of the YAML. Without `onChange` it is read-only. */
export function PipelineEditor({ name, yaml, onChange }: PipelineEditorProps): ReactNode {
  const { value, mistakes } = useMemo(() => parsePipeline(yaml), [yaml]);
  const [view, setView] = useState<"form" | "yaml">("form");
  const [adding, setAdding] = useState(false);
  const [drawn, setDrawn] = useState(value?.graph);
  // The last graph that made sense stays, so that the page does not jump under a half-typed line.
  if (value && value.graph !== drawn) setDrawn(value.graph);
  if (!value && view === "form") setView("yaml");

  const actions = (
    <div className="flex items-center gap-2">
      {onChange && (
        <Button size="sm" disabled={!value} onClick={() => setAdding(true)}>
          <Plus aria-hidden />
          Add a step
        </Button>
      )}
      <SegmentedControl<typeof view> label="View" options={VIEWS} value={view} disabled={!value} onChange={setView} />
    </div>
  );
  return (
    <>
      {drawn && <GraphView graph={drawn} />}
      <Card title="Steps" action={actions} className="p-0">
        {view === "form" && value ? (
          <StepTable graph={value.graph} onRemove={onChange && ((id) => onChange(removeStep(yaml, value.graph, id)))} />
        ) : (
          <div className="flex flex-col gap-3 p-4">
            <Textarea
              aria-label="YAML"
              rows={18}
              wrap="off"
              spellCheck={false}
              readOnly={!onChange}
              className="font-mono text-xs"
              value={yaml}
              onChange={({ target }) => onChange?.(target.value)}
            />
            {mistakes && (
              <Notice tone="danger" title="This cannot be saved">
                {mistakes.slice(0, 8).map((mistake, index) => (
                  <p key={index}>
                    {mistake}{" "}
                    <code className="text-xs">
                      {yaml.split("\n")[Number(/^line (\d+)/.exec(mistake)?.[1]) - 1]?.trim().slice(0, 80)}
                    </code>
                  </p>
                ))}
              </Notice>
            )}
          </div>
        )}
      </Card>
      {adding && value && (
        <StepDialog
          pipeline={name}
          yaml={yaml}
          graph={value.graph}
          onClose={() => setAdding(false)}
          onAdd={(added) => {
            onChange?.(added);
            setAdding(false);
          }}
        />
      )}
    </>
  );
}
