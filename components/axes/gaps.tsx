"use client";

import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { CodeSpans } from "@/components/ui/code-spans";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea } from "@/components/ui/input";
import { Paged } from "@/components/ui/paged";
import { isCleared, type AxisResult } from "@/lib/review/axes/axis";
import { axisName } from "./labels";
import type { Decide } from "./use-decide";

/** What a check could not examine, and the two ways on: run it again, or waive it. */
export function Gaps({ axis, passId, decide }: { axis: AxisResult; passId: string; decide: Decide | null }): ReactNode {
  const { pull } = usePull();
  const rerun = useCommand("rerunChecks");
  const canRerun = useCan("review") && pull.state === "open" && axis.axis !== "static_analysis";
  const [waiving, setWaiving] = useState(false);
  const gaps = axis.entries?.filter(({ isGap }) => isGap) ?? [];
  if (gaps.length === 0) return null;
  const open = gaps.filter((gap) => !isCleared(gap)).map(({ id }) => id);
  const all = gaps.map(({ id }) => id);
  return (
    <div className="flex flex-col gap-2 border-t px-3 py-2">
      <Paged items={gaps} first={5} className="flex flex-col gap-1.5">
        {({ id, text }) => (
          <li key={id} className="wrap-anywhere whitespace-pre-wrap">
            <CodeSpans text={text} />
          </li>
        )}
      </Paged>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {canRerun && (
          <Button size="sm" loading={rerun.isPending} onClick={() => rerun.mutate({ passId })}>
            Run the checks again
          </Button>
        )}
        {decide && axis.gated && (
          <Button size="sm" onClick={() => (open.length > 0 ? setWaiving(true) : decide(all, null))}>
            {open.length > 0 ? "Waive…" : "Take back the waiver"}
          </Button>
        )}
      </div>
      {waiving && decide && (
        <WaiveDialog
          axis={axis.axis}
          onWaive={(reason) => decide(open, "waived", reason)}
          onClose={() => setWaiving(false)}
        />
      )}
    </div>
  );
}

function WaiveDialog(props: { axis: string; onWaive(reason: string): void; onClose(): void }): ReactNode {
  const [reason, setReason] = useState("");
  const [error, setError] = useState<string | null>(null);
  function submit(): void {
    if (reason.trim() === "") return setError("Say why this need not be checked.");
    props.onWaive(reason.trim());
    props.onClose();
  }
  return (
    <FormDialog
      title={`Waive ${axisName(props.axis)}`}
      description="What was not checked stops holding the verdict, until that part of the change is different."
      submitLabel="Waive"
      onSubmit={submit}
      onClose={props.onClose}
    >
      <Field label="Reason" hint="It is published with the review, under your name." error={error}>
        <Textarea rows={3} maxLength={500} value={reason} onChange={({ target }) => setReason(target.value)} />
      </Field>
    </FormDialog>
  );
}
