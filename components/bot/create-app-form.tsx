"use client";

import { useState, type ReactNode } from "react";
import { EnterpriseField } from "@/components/connections/enterprise-field";
import { useCommand } from "@/components/data/use-command";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { GITHUB_COM_API_URL, webUrlOf } from "@/lib/github/github-url";
import type { BotView } from "@/lib/services/bot/get-bot";
import type { Connections } from "@/lib/services/connections/get-connections";

const SIGN_IN: Record<BotView["signIn"], string> = {
  with_new_app: "People whom you invite will sign in with GitHub through this App.",
  owner_only: "Only the installation’s owner can set up sign-in with GitHub, so this App will not serve for it.",
  other_client: "Sign-in with GitHub is set up already, and stays as it is.",
  this_app:
    "Sign-in with GitHub stays with the present App, so keep that App on GitHub, or change the client under Members.",
};

/** GitHub takes a manifest only as a form that the person's own browser posts. */
function postToGitHub({ action, manifest }: { action: string; manifest: string }): void {
  const form = Object.assign(document.createElement("form"), { action, method: "post", hidden: true });
  form.append(Object.assign(document.createElement("input"), { name: "manifest", value: manifest }));
  document.body.append(form);
  form.submit();
}

export function CreateAppForm({ connection, bot }: { connection: Connections["gitHub"]; bot: BotView }): ReactNode {
  const apiUrl = connection.settings?.apiUrl ?? GITHUB_COM_API_URL;
  const address = apiUrl === GITHUB_COM_API_URL ? "" : webUrlOf(apiUrl);
  const [draft, setDraft] = useState({
    address,
    organization: "",
    isPublic: false,
    checkRun: false,
    resolveThreads: false,
  });
  const change = (fields: Partial<typeof draft>): void => setDraft({ ...draft, ...fields });
  const begin = useCommand("beginGitHubApp", { toastErrors: false, onSuccess: postToGitHub });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        begin.mutate({ ...draft, origin: location.origin });
      }}
    >
      <Field label="Organization" hint="The owner of the repositories. Leave empty for your personal account.">
        <Input
          {...VERBATIM}
          className="max-w-xs"
          value={draft.organization}
          onChange={(event) => change({ organization: event.target.value })}
        />
      </Field>
      <fieldset className="flex flex-col gap-1.5">
        <legend className="font-medium">Permissions</legend>
        <p className="text-muted">It writes to pull requests, and reads code, issues and CI results. Also let it:</p>
        <Checkbox
          label="Report a check run (Checks: write)"
          checked={draft.checkRun}
          onCheckedChange={(checked) => change({ checkRun: checked === true })}
        />
        <Checkbox
          label="Resolve the threads of fixed findings, and let a coder push its branch (Contents: write)"
          checked={draft.resolveThreads}
          onCheckedChange={(checked) => change({ resolveThreads: checked === true })}
        />
      </fieldset>
      <fieldset className="flex flex-col gap-1.5">
        <legend className="font-medium">Sign-in</legend>
        <p className="text-muted">
          {SIGN_IN[bot.signIn]}
          {bot.signIn === "with_new_app" &&
            ` A private App lets in only ${draft.organization.trim() ? "the organization’s members" : "you"}.`}
        </p>
        {bot.signIn === "with_new_app" && (
          <Checkbox
            label="Make it public, so that others can sign in too (anyone can then install it on their own repositories)"
            checked={draft.isPublic}
            onCheckedChange={(checked) => change({ isPublic: checked === true })}
          />
        )}
      </fieldset>
      <EnterpriseField value={draft.address} onChange={(address) => change({ address })} />
      {begin.error && <Notice tone="danger">{begin.error.message}</Notice>}
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Button type="submit" variant="primary" loading={begin.isPending}>
          Create the App on GitHub
        </Button>
        <p className="min-w-0 flex-1 basis-56 text-xs/4.5 text-muted">
          {connection.source && "It replaces this workspace’s GitHub connection. "}
          {!bot.webhook.isPublic && "This address is not public, so the App gets no webhook and the bot polls."}
        </p>
      </div>
    </form>
  );
}
