"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useCommand } from "@/components/data/use-command";
import { useCanSetUp, useViewer } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

export function WorkspaceCard(): ReactNode {
  const { workspace } = useViewer();
  const [typed, setTyped] = useState<string | null>(null);
  const name = typed ?? workspace.name;
  const rename = useCommand("renameWorkspace", { toastErrors: false, onSuccess: () => toast.success("Renamed") });
  if (!useCanSetUp("admin")) return null;
  return (
    <Card title="Workspace" description="Its address stays the same when it is renamed.">
      <form
        className="max-w-sm"
        onSubmit={(event) => {
          event.preventDefault();
          rename.mutate({ name });
        }}
      >
        <Field label="Name" error={rename.error?.message}>
          <div className="flex gap-2">
            <Input autoComplete="off" value={name} onChange={(event) => setTyped(event.target.value)} />
            <Button type="submit" loading={rename.isPending}>
              Rename
            </Button>
          </div>
        </Field>
      </form>
    </Card>
  );
}
