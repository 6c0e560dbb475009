"use client";

import { Check } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { FactList, type Fact } from "@/components/ui/fact-list";
import { Notice } from "@/components/ui/notice";
import type { ShownConnection } from "@/lib/services/connections/get-connections";

/** What a connection's form needs from the card around it. */
export interface FormFrame {
  onSaved(): void;
  /** Absent while no connection is saved, since there is then nothing to go back to. */
  onCancel?(): void;
}

interface ConnectionCardProps {
  kind: "github" | "model";
  title: ReactNode;
  description: string;
  /** Only an additional model endpoint has a name. */
  connection: ShownConnection<unknown> & { name?: string };
  facts: Fact[];
  /** Tests the connection in force. */
  test: { mutate(input: object): void; reset(): void; isPending: boolean };
  testOutcome: ReactNode;
  form(frame: FormFrame): ReactNode;
  /** Shown below the connection in force. */
  children?: ReactNode;
}

/** Shows the connection in force, or its form when there is none or it is being changed. */
export function ConnectionCard(props: ConnectionCardProps): ReactNode {
  const { kind, connection, facts, test } = props;
  const { name, source, hidesEnvironment, problem } = connection;
  const isAdmin = useCan("admin");
  const [mode, setMode] = useState<"view" | "edit" | "remove">("view");
  // The form and the summary replace each other, which would drop the keyboard's focus to the top of the page.
  const [backFromForm, setBackFromForm] = useState(false);
  const close = (): void => setMode("view");
  const remove = useCommand("removeConnection", { toastErrors: false, onSuccess: close });
  const card = { title: props.title, description: props.description, action: <SourceBadge source={source} /> };

  function begin(next: "edit" | "remove"): void {
    test.reset();
    remove.reset();
    setMode(next);
  }

  function leaveForm(): void {
    setBackFromForm(true);
    close();
  }

  function onSaved(): void {
    leaveForm();
    test.mutate({ name });
  }

  if (isAdmin && (source === null || mode === "edit")) {
    return <Card {...card}>{props.form({ onSaved, onCancel: source ? leaveForm : undefined })}</Card>;
  }
  return (
    <Card {...card} className="flex flex-col gap-4">
      {problem && <Notice tone="danger">{problem}</Notice>}
      <FactList facts={facts} />
      {hidesEnvironment && <p className="text-muted">The environment sets a connection too. This one wins over it.</p>}
      {props.testOutcome}
      {isAdmin ? (
        <div className="flex gap-2">
          <Button autoFocus={backFromForm} loading={test.isPending} onClick={() => test.mutate({ name })}>
            Test
          </Button>
          <Button onClick={() => begin("edit")}>{source === "settings" ? "Change" : "Override"}</Button>
          {source === "settings" && (
            <Button variant="ghost" className="ml-auto" onClick={() => begin("remove")}>
              Remove
            </Button>
          )}
        </div>
      ) : (
        <p className="text-muted">Only an admin can change this.</p>
      )}
      {props.children}
      {mode === "remove" && (
        <ConfirmDialog
          title={`Remove the ${name ?? (kind === "github" ? "GitHub" : "model")} connection?`}
          description={`Its saved secret is deleted; reviews are kept.${hidesEnvironment ? " The environment’s connection takes over." : ""}`}
          confirmLabel="Remove connection"
          command={remove}
          onConfirm={() => remove.mutate({ kind, name })}
          onClose={close}
        />
      )}
    </Card>
  );
}

function SourceBadge({ source }: Pick<ShownConnection<unknown>, "source">): ReactNode {
  if (source === null) return <Badge>Not connected</Badge>;
  return <Badge icon={Check}>{source === "settings" ? "Saved in Settings" : "From the environment"}</Badge>;
}
