"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, VERBATIM } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";

/** Asks the person to link GitHub, or to link it again. It shows nothing while their link works. */
export function LinkGitHub({ className }: { className?: string }): ReactNode {
  const link = useAppQuery("getGitHubLink", {}).data;
  const [asksForToken, setAsksForToken] = useState(false);
  const begin = useCommand("beginGitHubLink", { onSuccess: ({ url }) => location.assign(url) });
  if (!link) return null;
  if (link.unavailable) return <Notice className={className}>{link.unavailable}</Notice>;
  if (link.status === "linked") return null;

  const isExpired = link.status === "expired";
  const label = isExpired ? "Link GitHub again" : "Link GitHub";
  const authorize = (): void => begin.mutate({ returnTo: location.pathname + location.search + location.hash });
  const askForToken = (): void => setAsksForToken(true);
  return (
    <>
      <Notice
        tone={isExpired ? "warning" : "info"}
        className={className}
        action={
          <>
            <Button size="sm" loading={begin.isPending} onClick={link.canAuthorize ? authorize : askForToken}>
              {label}
            </Button>
            {link.canAuthorize && (
              <Button size="sm" variant="ghost" onClick={askForToken}>
                Use a token
              </Button>
            )}
          </>
        }
      >
        {isExpired
          ? `Your authorization as @${link.login} has expired or was revoked. What you wrote is kept.`
          : "Link your GitHub account to post under your own name."}
      </Notice>
      {asksForToken && <TokenDialog host={link.host} onClose={() => setAsksForToken(false)} />}
    </>
  );
}

function TokenDialog({ host, onClose }: { host: string; onClose(): void }): ReactNode {
  const [secret, setSecret] = useState("");
  const save = useCommand("linkGitHubToken", {
    toastErrors: false,
    onSuccess() {
      toast.success("GitHub is linked");
      onClose();
    },
  });
  return (
    <FormDialog
      size="sm"
      title="Link GitHub with a token"
      description={`It is stored encrypted, goes only to ${host}, and is used only when you post as yourself.`}
      submitLabel="Link"
      command={save}
      onSubmit={() => save.mutate({ secret })}
      onClose={onClose}
    >
      <Field label="Your token" hint="It needs Pull requests: write, and Contents: write to resolve threads.">
        <Input {...VERBATIM} type="password" value={secret} onChange={(event) => setSecret(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
