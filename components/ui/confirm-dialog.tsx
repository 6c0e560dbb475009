"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { Dialog, useIsBusy, type DialogCommand } from "./dialog";
import { Notice } from "./notice";

interface ConfirmDialogProps {
  title: string;
  /** What will be lost. */
  description: ReactNode;
  confirmLabel: string;
  command: DialogCommand;
  onConfirm(): void;
  onClose(): void;
  /** The details. */
  children?: ReactNode;
}

/** Asks before something that cannot be undone. It is open for as long as it is rendered. */
export function ConfirmDialog(props: ConfirmDialogProps): ReactNode {
  const { confirmLabel, command, onConfirm, onClose, children, ...text } = props;
  const isBusy = useIsBusy(command);
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="danger" loading={isBusy} onClick={onConfirm}>
        {confirmLabel}
      </Button>
    </>
  );
  return (
    <Dialog open onOpenChange={onClose} size="sm" footer={footer} {...text}>
      {(children || command.error) && (
        <>
          {children}
          {command.error && <Notice tone="danger">{command.error.message}</Notice>}
        </>
      )}
    </Dialog>
  );
}
