"use client";

import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";
import { useAddToInbox } from "./use-add-to-inbox";

export function AddForm({ onAdded }: { onAdded?(): void }): ReactNode {
  const [reference, setReference] = useState("");
  const add = useAddToInbox({ onAdded, toastErrors: false });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        add.mutate({ reference });
      }}
    >
      <Field
        label="Repository or pull request"
        hint="A repository brings all its open pull requests. A pull request’s URL brings only that one."
        error={add.error?.message}
      >
        <div className="flex gap-2">
          <Input
            {...VERBATIM}
            value={reference}
            onChange={(event) => {
              setReference(event.target.value);
              if (add.error) add.reset();
            }}
            placeholder="owner/repo, or a URL"
          />
          <Button type="submit" variant="primary" loading={add.isPending}>
            Add
          </Button>
        </div>
      </Field>
    </form>
  );
}

export function AddButton(): ReactNode {
  const [open, setOpen] = useState(false);
  useShortcut("addToInbox", () => setOpen(true));
  return (
    <>
      <Button size="sm" aria-label="Add a repository or pull request" onClick={() => setOpen(true)}>
        <Plus aria-hidden />
        Add
        <ShortcutKeys id="addToInbox" className="-mr-0.5 ml-0.5" />
      </Button>
      <Dialog open={open} onOpenChange={setOpen} title="Add to the inbox">
        <AddForm onAdded={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
