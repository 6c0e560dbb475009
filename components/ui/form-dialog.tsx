"use client";

import { useId, useRef, useState, type ComponentProps, type ReactNode } from "react";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button } from "./button";
import { Dialog, useIsBusy, type DialogCommand } from "./dialog";
import { Notice } from "./notice";
import { useCountAsOpenForm } from "./open-forms";

interface FormDialogProps extends Pick<ComponentProps<typeof Dialog>, "title" | "description" | "size"> {
  submitLabel: string;
  /** Shows its progress and its refusal. */
  command?: DialogCommand;
  /** From `useDraft`. Cancel discards it; any other way out keeps it for the next time. */
  draft?: { isChanged: boolean; discard(): void };
  /** Extra buttons, on the side opposite Cancel and submit. */
  actions?: ReactNode;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

/** A form in a dialog, which is open for as long as it is rendered. A click beside it loses nothing that was typed. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { submitLabel, command, draft, actions, onSubmit, onClose, children, ...dialog } = props;
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  const [restored, setRestored] = useState(draft?.isChanged);
  const isBusy = useIsBusy(command);
  const justSubmitted = useRef(false);
  useCountAsOpenForm();
  useShortcut("submitForm", () => form.current?.requestSubmit(), { whileTyping: true, inDialog: true });

  function discard(): void {
    draft?.discard();
    setRestored(false);
    // Move the focus now, because the pressed button is about to be removed.
    form.current?.querySelector<HTMLElement>("input, textarea, select")?.focus();
  }

  function cancel(): void {
    draft?.discard();
    onClose();
  }

  const footer = (
    <>
      {actions && <div className="mr-auto flex gap-2">{actions}</div>}
      <Button onClick={cancel}>Cancel</Button>
      <Button type="submit" form={id} variant="primary" loading={isBusy}>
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
          if (isBusy || justSubmitted.current) return;
          onSubmit();
          // Blocks a second submit until the next render.
          justSubmitted.current = true;
          queueMicrotask(() => (justSubmitted.current = false));
        }}
      >
        {children}
        {restored && (
          // Shown first, but last in the tab order: the dialog opens with the focus in its first field.
          <Notice
            className="order-first"
            action={
              <Button size="sm" onClick={discard}>
                Discard draft
              </Button>
            }
          >
            This is your draft, which is not saved yet.
          </Notice>
        )}
        {command?.error && <Notice tone="danger">{command.error.message}</Notice>}
      </form>
    </Dialog>
  );
}
