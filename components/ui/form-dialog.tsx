"use client";

import { useId, type ComponentProps, type ReactNode } from "react";
import { Dialog } from "./dialog";
import { FormButtons } from "./form-buttons";
import { Notice } from "./notice";

interface FormDialogProps extends Pick<ComponentProps<typeof Dialog>, "title" | "description" | "size"> {
  submitLabel: string;
  /** Shows its progress and its refusal. */
  command?: { isPending: boolean; error: Error | null };
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

/** A form in a dialog, which is open for as long as it is rendered. A click beside it loses nothing that was typed. */
export function FormDialog({
  submitLabel,
  command,
  onSubmit,
  onClose,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  const id = useId();
  const footer = (
    <FormButtons form={id} loading={command?.isPending ?? false} onCancel={onClose}>
      {submitLabel}
    </FormButtons>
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
        id={id}
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          // React lets it bubble out of the portal, to a form that the dialog was opened from.
          event.stopPropagation();
          onSubmit();
        }}
      >
        {children}
        {command?.error && <Notice tone="danger">{command.error.message}</Notice>}
      </form>
    </Dialog>
  );
}
