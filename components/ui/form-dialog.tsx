"use client";

import { useId, useRef, type ComponentProps, type ReactNode } from "react";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Notice } from "./notice";
import { useCountAsOpenForm } from "./open-forms";

interface FormDialogProps extends Pick<ComponentProps<typeof Dialog>, "title" | "description" | "size"> {
  submitLabel: string;
  /** Shows its progress and its refusal. */
  command?: { isPending: boolean; error: Error | null };
  /** Further buttons, opposite Cancel and submit. */
  actions?: ReactNode;
  onSubmit(form: HTMLFormElement): void;
  onClose(): void;
  children: ReactNode;
}

/** A form in a dialog, which is open for as long as it is rendered. A click beside it loses nothing that was typed. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { submitLabel, command, actions, onSubmit, onClose, children, ...dialog } = props;
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  useCountAsOpenForm();
  useShortcut("submitForm", () => form.current?.requestSubmit(), { whileTyping: true, inDialog: true });

  const footer = (
    <>
      {actions && <div className="mr-auto flex gap-2">{actions}</div>}
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={id} variant="primary" loading={command?.isPending}>
        {submitLabel}
        {dialog.size !== "sm" && <ShortcutKeys id="submitForm" className="-mr-1 max-sm:hidden" />}
      </Button>
    </>
  );
  return (
    <Dialog
      open
      onOpenChange={onClose}
      onInteractOutside={(event) => event.preventDefault()}
      footer={footer}
      {...dialog}
    >
      <form
        ref={form}
        id={id}
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          // React lets it bubble out of the portal, to a form that the dialog was opened from.
          event.stopPropagation();
          if (!command?.isPending) onSubmit(event.currentTarget);
        }}
      >
        {children}
        {command?.error && <Notice tone="danger">{command.error.message}</Notice>}
      </form>
    </Dialog>
  );
}
