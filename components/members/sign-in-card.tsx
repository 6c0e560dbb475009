"use client";

import { useState, type ChangeEvent, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { GitHubSignIn } from "@/lib/services/members/github-sign-in-settings";

export function SignInCard({ signIn }: { signIn: GitHubSignIn }): ReactNode {
  const { client, canChange } = signIn;
  const [mode, setMode] = useState<"view" | "edit" | "remove">("view");
  const close = (): void => setMode("view");
  const remove = useCommand("removeGitHubSignIn", { toastErrors: false, onSuccess: close });
  const card = {
    title: "Sign-in with GitHub",
    description: "One client serves every workspace of this installation.",
    action: <Badge tone={client ? "success" : "neutral"}>{client ? "On" : "Off"}</Badge>,
  };
  if (mode === "edit")
    return (
      <Card {...card}>
        <ClientForm signIn={signIn} onClose={close} />
      </Card>
    );
  return (
    <Card {...card} className="flex flex-col gap-4">
      {client && (
        <p className="wrap-anywhere">
          People sign in at {client.webUrl}, through the client <code className="font-mono">{client.clientId}</code>
          {client.source === "environment" && " from the environment"}.
        </p>
      )}
      {canChange ? (
        <div className="flex justify-between gap-2">
          <Button onClick={() => setMode("edit")}>{client ? "Change" : "Set up"}</Button>
          {client?.source === "settings" && (
            <Button variant="ghost" onClick={() => setMode("remove")}>
              Remove
            </Button>
          )}
        </div>
      ) : (
        <p className="text-muted">Only the installation’s owner can change this.</p>
      )}
      {mode === "remove" && (
        <ConfirmDialog
          title="Remove this client?"
          description="Unless the environment has one too, nobody can sign in with GitHub. Those who are signed in stay so."
          confirmLabel="Remove"
          command={remove}
          onConfirm={() => remove.mutate({})}
          onClose={close}
        />
      )}
    </Card>
  );
}

function ClientForm({
  signIn: { client, callbackUrl },
  onClose,
}: {
  signIn: GitHubSignIn;
  onClose(): void;
}): ReactNode {
  const [draft, setDraft] = useState({
    address: client?.webUrl ?? "",
    clientId: client?.clientId ?? "",
    clientSecret: "",
  });
  const save = useCommand("saveGitHubSignIn", { toastErrors: false, onSuccess: onClose });
  const typeInto =
    (field: keyof typeof draft) =>
    (event: ChangeEvent<HTMLInputElement>): void =>
      setDraft({ ...draft, [field]: event.target.value });
  return (
    <form
      className="grid gap-4 sm:grid-cols-2"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(draft);
      }}
    >
      <Field
        label="Callback URL"
        hint="Register an OAuth app or a GitHub App with it, under Developer settings on GitHub."
        className="col-span-full"
      >
        <Input
          readOnly
          autoFocus
          value={callbackUrl}
          className="font-mono"
          onFocus={(event) => event.target.select()}
        />
      </Field>
      <Field label="GitHub address" className="col-span-full">
        <Input {...VERBATIM} placeholder="github.com" value={draft.address} onChange={typeInto("address")} />
      </Field>
      <Field label="Client ID">
        <Input {...VERBATIM} value={draft.clientId} onChange={typeInto("clientId")} />
      </Field>
      <Field label="Client secret">
        <Input {...VERBATIM} type="password" value={draft.clientSecret} onChange={typeInto("clientSecret")} />
      </Field>
      {save.error && (
        <Notice tone="danger" className="col-span-full">
          {save.error.message}
        </Notice>
      )}
      <div className="col-span-full flex gap-2">
        <Button type="submit" variant="primary" loading={save.isPending}>
          Save
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </form>
  );
}
