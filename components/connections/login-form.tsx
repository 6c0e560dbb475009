"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useCommand } from "@/components/data/use-command";
import { useViewer } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";

export function LoginForm(): ReactNode {
  const { githubLogin } = useViewer();
  // Until the person types, the field follows the stored login, which saving a token may fill in.
  const [typed, setTyped] = useState<string | null>(null);
  const login = typed ?? githubLogin ?? "";
  const save = useCommand("setGitHubLogin", {
    toastErrors: false,
    onSuccess: (saved) => toast.success(saved.login ? `You are ${saved.login} on GitHub` : "GitHub login cleared"),
  });
  return (
    <form
      className="max-w-xs text-left"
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
    </form>
  );
}
