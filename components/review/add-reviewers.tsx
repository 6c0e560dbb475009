"use client";

import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { useCommand } from "@/components/data/use-command";
import { useDraft } from "@/components/data/use-draft";
import { usePull } from "@/components/pull/pull-context";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea, VERBATIM } from "@/components/ui/input";
import { scopeOf } from "@/lib/review/dispatch";
import { REVIEWER_ROLES } from "@/lib/review/levels";
import { hasVerdict, isBusy } from "@/lib/review/pass";
import type { ReviewView } from "@/lib/services/reviews/get-review";
import { plural } from "@/lib/util/format";

type CoveredPass = Pick<ReviewView, "pass" | "coverage">;

const typedSchema = z.object({ roles: z.array(z.enum(REVIEWER_ROLES)), globs: z.string(), promptOverride: z.string() });

/** The button that sends more reviewers to a finished pass, where that can be done. */
export function AddReviewers({ review }: { review: CoveredPass }): ReactNode {
  const { pull } = usePull();
  const canReview = useCan("review");
  const [open, setOpen] = useState(false);
  const { id, status } = review.pass;
  if (!canReview || pull.state !== "open" || pull.pass?.id !== id || !hasVerdict(status) || isBusy(status)) return null;
  return (
    <>
      <Button size="sm" className="mt-2" onClick={() => setOpen(true)}>
        <Plus aria-hidden />
        Add reviewers
      </Button>
      {open && <DispatchDialog review={review} onClose={() => setOpen(false)} />}
    </>
  );
}

function DispatchDialog({ review, onClose }: { review: CoveredPass; onClose(): void }): ReactNode {
  const draft = useDraft(`reviewers:${usePull().pull.id}`, { roles: [], globs: "", promptOverride: "" }, typedSchema);
  const { roles, globs, promptOverride } = draft.value;
  const dispatch = useCommand("dispatchReviewers", {
    toastErrors: false,
    onSuccess({ dispatched }) {
      toast(`Sent ${dispatched.map(({ role }) => role).join(", ")}`);
      onClose();
    },
  });
  const scope = globs
    .split("\n")
    .map((glob) => glob.trim())
    .filter(Boolean);
  const paths = review.coverage?.files.flatMap(({ path, state }) => (state === "skipped" ? [] : path)) ?? [];
  const matching = paths.filter(scopeOf({ paths: scope })).length;
  return (
    <FormDialog
      title="Add reviewers"
      description="Their findings join this review and are cross-checked. They do not count towards coverage."
      submitLabel="Send reviewers"
      command={dispatch}
      draft={draft}
      onSubmit={() =>
        draft.clearAfter(
          dispatch.mutateAsync({
            passId: review.pass.id,
            reviewers: roles.map((role) => ({ role, scope, promptOverride })),
          }),
        )
      }
      onClose={onClose}
    >
      <fieldset>
        <legend className="mb-1.5 font-medium">Reviewers</legend>
        <div className="flex flex-wrap gap-x-5 gap-y-2">
          {REVIEWER_ROLES.map((role) => (
            <Checkbox
              key={role}
              label={role}
              checked={roles.includes(role)}
              onCheckedChange={(on) =>
                draft.change({ roles: on ? [...roles, role] : roles.filter((other) => other !== role) })
              }
            />
          ))}
        </div>
      </fieldset>
      <Field
        label="Files"
        hint={`One glob a line; empty for all. ${matching} of ${plural(paths.length, "file")} chosen.`}
      >
        <Textarea
          {...VERBATIM}
          rows={2}
          className="font-mono"
          placeholder="src/billing/**"
          value={globs}
          onChange={(event) => draft.change({ globs: event.target.value })}
        />
      </Field>
      <Field label="What to look for" hint="Takes the place of each reviewer’s own brief. Empty keeps it.">
        <Textarea
          rows={3}
          value={promptOverride}
          onChange={(event) => draft.change({ promptOverride: event.target.value })}
        />
      </Field>
    </FormDialog>
  );
}
