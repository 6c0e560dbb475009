"use client";

import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { Field } from "@/components/ui/field";
import { Input, Textarea, VERBATIM } from "@/components/ui/input";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { GITHUB_COM_API_URL } from "@/lib/github/github-url";
import type { Connections } from "@/lib/services/connections/get-connections";
import type { GitHubDraft } from "@/lib/services/connections/github-connection";
import type { FormFrame } from "./connection-card";
import { ConnectionForm } from "./connection-form";
import { EnterpriseField } from "./enterprise-field";
import { GitHubTestOutcome } from "./test-outcomes";

const KINDS = [
  { value: "token", label: "Token" },
  { value: "app", label: "GitHub App" },
  { value: "anonymous", label: "Public only" },
] as const;

const TOKEN_PERMISSIONS = "Pull requests (read and write), and Contents, Actions and Commit statuses (read)";
const APP_PERMISSIONS = "Pull requests (read and write), and Contents, Checks and Commit statuses (read)";
const OPTIONAL =
  "Optional: Issues (read) for linked issues, and Contents (write) to resolve the threads of fixed findings.";

export function GitHubForm({
  connection,
  onSaved,
  onCancel,
}: FormFrame & { connection: Connections["gitHub"] }): ReactNode {
  const { apiUrl = GITHUB_COM_API_URL, kind = "token", appId = "" } = connection.settings ?? {};
  const address = apiUrl === GITHUB_COM_API_URL ? "" : apiUrl;
  const [draft, setDraft] = useState<GitHubDraft>({ address, kind, appId, secret: "" });
  const save = useCommand("saveGitHubConnection", { toastErrors: false, onSuccess: onSaved });
  const test = useCommand("testGitHubConnection", { toastErrors: false });
  const keepsSecret = connection.source === "settings" && draft.kind === kind && draft.address === address;

  function change(fields: Partial<GitHubDraft>): void {
    setDraft({ ...draft, ...fields });
    test.reset();
    if (save.error) save.reset();
  }

  const secretProps = {
    ...VERBATIM,
    value: draft.secret,
    onChange: (event: { target: { value: string } }) => change({ secret: event.target.value }),
    placeholder: keepsSecret ? "Saved. Leave empty to keep it." : undefined,
  };

  return (
    <ConnectionForm
      save={save}
      testing={test.isPending}
      testOutcome={<GitHubTestOutcome test={test} />}
      onSave={() => save.mutate(draft)}
      onTest={() => {
        save.reset();
        test.mutate({ draft });
      }}
      onCancel={onCancel}
    >
      <SegmentedControl
        label="Access"
        value={draft.kind}
        options={KINDS}
        onChange={(kind) => change({ kind, secret: "" })}
      />
      {draft.kind === "token" && (
        <Field
          label="Access token"
          hint={`A fine-grained token needs ${TOKEN_PERMISSIONS}. A classic one needs the repo scope. ${OPTIONAL}`}
        >
          <Input type="password" {...secretProps} />
        </Field>
      )}
      {draft.kind === "app" && (
        <>
          <Field label="App id" className="max-w-48">
            <Input {...VERBATIM} value={draft.appId} onChange={(event) => change({ appId: event.target.value })} />
          </Field>
          <Field
            label="Private key"
            hint={`Paste the whole .pem file. Give the App ${APP_PERMISSIONS}, and install it on the repositories to review. ${OPTIONAL}`}
          >
            <Textarea className="font-mono" {...secretProps} />
          </Field>
        </>
      )}
      {draft.kind === "anonymous" && (
        <p className="text-muted">GitHub allows 60 requests an hour without a token, so the inbox updates slowly.</p>
      )}
      <EnterpriseField value={draft.address} onChange={(address) => change({ address })} />
    </ConnectionForm>
  );
}
