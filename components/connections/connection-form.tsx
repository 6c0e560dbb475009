"use client";

import { useEffect, useRef, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

interface ConnectionFormProps {
  save: { isPending: boolean; error: Error | null };
  testing: boolean;
  testOutcome: ReactNode;
  onSave(): void;
  onTest(): void;
  onCancel?(): void;
  children: ReactNode;
}

export function ConnectionForm({ save, testing, testOutcome, children, ...on }: ConnectionFormProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const replacedSummary = on.onCancel !== undefined;
  useEffect(() => {
    if (replacedSummary)
      form.current?.querySelector<HTMLElement>("input:not([aria-hidden]), select, [aria-checked=true]")?.focus();
  }, [replacedSummary]);

  return (
    <form
      ref={form}
      noValidate
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        on.onSave();
      }}
    >
      {children}
      {save.error ? <Notice tone="danger">{save.error.message}</Notice> : testOutcome}
      <div className="flex gap-2">
        <Button type="submit" variant="primary" loading={save.isPending}>
          Save
        </Button>
        <Button loading={testing} onClick={on.onTest}>
          Test
        </Button>
        {on.onCancel && (
          <Button variant="ghost" onClick={on.onCancel}>
            Cancel
          </Button>
        )}
      </div>
    </form>
  );
}
