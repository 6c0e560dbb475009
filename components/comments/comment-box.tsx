"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useRef, type KeyboardEvent, type ReactNode } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { useCommand } from "@/components/data/use-command";
import { useDraft } from "@/components/data/use-draft";
import { usePull } from "@/components/pull/pull-context";
import { useViewer } from "@/components/shell/viewer";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Textarea, VERBATIM } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useBoxes, type Box } from "./use-boxes";
import { requestFocus } from "./use-remark-focus";

/** The code outlasts its tick, so that a slip of the mouse loses nothing. */
const typedSchema = z.object({ body: z.string(), suggests: z.boolean(), code: z.string() });
const GROWS = "field-sizing-content max-h-96 min-h-16";

/** @param place such as `line 4` */
export function CommentBox({ box, place }: { box: Box; place: string }): ReactNode {
  const { id, anchor, originalCode, suggestedCode } = box;
  const pullRequestId = usePull().pull.id;
  const { confined } = useViewer();
  const client = useQueryClient();
  const boxes = useBoxes();
  const form = useRef<HTMLFormElement>(null);
  const draft = useDraft(
    `comment:${id}`,
    { body: box.body, suggests: suggestedCode !== null, code: suggestedCode ?? originalCode ?? "" },
    typedSchema,
  );
  const { value: typed, change } = draft;
  const save = useCommand("saveDraftComment", {
    toastErrors: false,
    changeOf: () => ({ sort: "drafts" }),
    // The box stays until the draft is there to take its place.
    onSuccess: () => client.refetchQueries({ queryKey: ["listDraftComments"], type: "active" }),
  });

  async function submit(): Promise<void> {
    const words = { body: typed.body, suggestedCode: typed.suggests ? typed.code : null };
    if (!(await draft.clearAfter(save.mutateAsync({ pullRequestId, commentId: id, anchor, ...words })))) return;
    if (form.current?.contains(document.activeElement)) requestFocus(id, { ofField: false });
    boxes.close(id);
  }

  function leave(): void {
    form.current?.closest<HTMLElement>(".diff-viewer")?.focus({ preventScroll: true });
  }

  function discard(): void {
    leave();
    boxes.close(id);
    draft.discard();
    if (!draft.isChanged) return;
    const onClick = (): void => {
      change(typed);
      boxes.open(box);
    };
    toast("Discarded what you typed", { action: { label: "Undo", onClick } });
  }

  function onKeyDown(event: KeyboardEvent<HTMLFormElement>): void {
    if (event.nativeEvent.isComposing || save.isPending) return;
    const saves = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (!saves && event.key !== "Escape") return;
    event.preventDefault();
    if (saves) void submit();
    else if (draft.isChanged) leave();
    else discard();
  }

  return (
    <form
      ref={form}
      className="flex flex-col gap-2 rounded-md border border-line-strong p-3"
      onKeyDownCapture={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <Field label={`Comment on ${place}`}>
        <Textarea
          rows={3}
          readOnly={save.isPending}
          className={GROWS}
          value={typed.body}
          onChange={({ target }) => change({ body: target.value })}
        />
      </Field>
      {typed.suggests && (
        <Field label="Suggested code" hint="It replaces the lines as you type it. Leave it empty to delete them.">
          <Textarea
            {...VERBATIM}
            wrap="off"
            readOnly={save.isPending}
            className={`${GROWS} font-mono text-xs/5`}
            value={typed.code}
            onChange={({ target }) => change({ code: target.value })}
          />
        </Field>
      )}
      {save.error && <Notice tone="danger">{save.error.message}</Notice>}
      <div className="flex flex-wrap items-center gap-2">
        {anchor.lines?.side === "head" && originalCode !== null && (
          <Checkbox
            label="Suggest a change"
            checked={typed.suggests}
            onCheckedChange={(checked) => change({ suggests: checked === true })}
          />
        )}
        <span className="ml-auto flex gap-2">
          <Button size="sm" variant="ghost" disabled={save.isPending} onClick={discard}>
            Cancel
          </Button>
          <Button size="sm" variant="primary" type="submit" loading={save.isPending}>
            Save draft
            <ShortcutKeys id="submitForm" className="-mr-1 max-sm:hidden" />
          </Button>
        </span>
      </div>
      {confined && (
        <p className="text-xs text-muted">
          You came by a sign-in link, so your drafts last only as long as this session.
        </p>
      )}
    </form>
  );
}
