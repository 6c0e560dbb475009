"use client";

import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { useViewer } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, VERBATIM } from "@/components/ui/input";
import { can, SCOPES } from "@/lib/services/permissions";
import type { Scope } from "@/lib/services/use-case";
import { ClientSetup } from "./client-setup";
import { CopyBlock } from "./copy-block";

const MEANINGS: Record<Scope, string> = {
  read: "See reviews and findings. Every token can.",
  review: "Start reviews; file, confirm and dispute findings.",
  triage: "Dismiss and resolve findings.",
  publish: "Post reviews to GitHub, with no preview.",
};

interface NewTokenDialogProps {
  serverUrl: string;
  onClose(): void;
}

export function NewTokenDialog({ serverUrl, onClose }: NewTokenDialogProps): ReactNode {
  const { role } = useViewer();
  const [name, setName] = useState("");
  const [scopes, setScopes] = useState<Scope[]>(can(role, "review") ? ["read", "review"] : ["read"]);
  const create = useCommand("createApiToken", { toastErrors: false, gcTime: 0 });
  if (create.data) return <SecretDialog secret={create.data.secret} serverUrl={serverUrl} onClose={onClose} />;

  return (
    <FormDialog
      title="New API token"
      submitLabel="Create token"
      command={create}
      onSubmit={() => create.mutate({ name, scopes })}
      onClose={onClose}
    >
      <Field label="Name" hint="Shown beside whatever the token does, here and on GitHub.">
        <Input value={name} onChange={(event) => setName(event.target.value)} placeholder="Claude Code" {...VERBATIM} />
      </Field>
      <fieldset className="flex flex-col gap-2">
        <legend className="mb-1.5 font-medium">Scopes</legend>
        {SCOPES.map((scope) => (
          <Checkbox
            key={scope}
            checked={scopes.includes(scope)}
            disabled={scope === "read" || !can(role, scope)}
            onCheckedChange={(on) => setScopes(on ? [...scopes, scope] : scopes.filter((other) => other !== scope))}
            label={
              <>
                <span className="w-14 shrink-0 font-medium">{scope}</span>{" "}
                <span className="text-muted">{MEANINGS[scope]}</span>
              </>
            }
          />
        ))}
      </fieldset>
    </FormDialog>
  );
}

function SecretDialog({ secret, serverUrl, onClose }: NewTokenDialogProps & { secret: string }): ReactNode {
  return (
    <Dialog
      open
      onOpenChange={onClose}
      onInteractOutside={(event) => event.preventDefault()}
      title="Copy your token"
      description="It is shown only this once."
      className="flex flex-col gap-5"
      footer={
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      }
    >
      <CopyBlock caption="Token" text={secret} />
      <ClientSetup serverUrl={serverUrl} token={secret} />
    </Dialog>
  );
}
