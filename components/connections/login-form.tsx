"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useCan, useViewer } from "@/components/shell/viewer";
import { Button, ButtonAnchor } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";

export function LoginForm(): ReactNode {
  const { githubLogin, loginVerified, signsInWithGitHub, confined } = useViewer();
  const canType = useCan("review");
  const signIn = useAppQuery("getGitHubSignIn", {}, { enabled: !signsInWithGitHub && !confined, live: false }).data;
  // Until the person types, the field follows the stored login, which saving a token may fill in.
  const [typed, setTyped] = useState<string | null>(null);
  const login = typed ?? githubLogin ?? "";
  const save = useCommand("setGitHubLogin", {
    toastErrors: false,
    onSuccess: (saved) => toast.success(saved.login ? `You are ${saved.login} on GitHub` : "GitHub login cleared"),
  });
  const link = !signsInWithGitHub && signIn?.client && (
    <ButtonAnchor href={signIn.startUrl}>Add sign-in with GitHub</ButtonAnchor>
  );
  if (loginVerified)
    return (
      <div className="flex flex-col items-start gap-3">
        <p>
          You are <span className="font-medium">@{githubLogin}</span>, as GitHub has confirmed.
        </p>
        {link}
      </div>
    );
  if (!canType) return link || <p className="text-muted">A viewer’s login comes from signing in with GitHub.</p>;
  return (
    <form
      className="flex max-w-xs flex-col gap-3 text-left"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ login });
      }}
    >
      <Field label="Your GitHub login" error={save.error?.message}>
        <div className="flex gap-2">
          <Input {...VERBATIM} value={login} onChange={(event) => setTyped(event.target.value)} />
          <Button type="submit" loading={save.isPending}>
            Save login
          </Button>
        </div>
      </Field>
      {link}
    </form>
  );
}
