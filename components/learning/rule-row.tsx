"use client";

import { Pencil, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useWorkspace } from "@/components/data/data-provider";
import { useCommand } from "@/components/data/use-command";
import { pullHref, withQuery } from "@/components/links";
import { useCan } from "@/components/shell/viewer";
import { IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import type { LearnedRuleView } from "@/lib/services/learning/list-learned-rules";
import { plural } from "@/lib/util/format";
import { RuleDialog } from "./rule-dialog";

export function RuleRow({ rule }: { rule: LearnedRuleView }): ReactNode {
  const workspace = useWorkspace();
  const canChange = useCan("triage");
  const [dialog, setDialog] = useState<"edit" | "delete" | null>(null);
  const { id, text, paths, owner, repo, origin, applied } = rule;
  const close = (): void => setDialog(null);
  return (
    <li id={id} className="flex items-start gap-1 px-4 py-2.5 target:bg-subtle">
      <div className="mr-2 min-w-0 flex-1 wrap-anywhere">
        <p className="font-medium whitespace-pre-line">{text}</p>
        <p className="text-xs/5 text-muted">
          {owner}/{repo} · {paths.length > 0 ? <span className="font-mono">{paths.join(", ")}</span> : "every file"} ·{" "}
          {applied > 0 ? `applied to ${plural(applied, "finding")}` : "not applied yet"}
        </p>
        <p className="text-xs/5 text-muted">
          By {rule.createdBy} <RelativeTime date={rule.createdAt} />
          {origin && (
            <>
              , from{" "}
              <Link
                href={withQuery(pullHref(workspace, { owner, repo, number: origin.pullNumber }, "review"), {
                  finding: origin.findingId,
                })}
                className="link"
              >
                #{origin.pullNumber} {origin.title}
              </Link>
            </>
          )}
        </p>
      </div>
      {canChange && (
        <>
          <IconButton icon={Pencil} size="sm" label="Edit rule" onClick={() => setDialog("edit")} />
          <IconButton icon={Trash2} size="sm" label="Delete rule" onClick={() => setDialog("delete")} />
        </>
      )}
      {dialog === "edit" && <EditDialog rule={rule} onClose={close} />}
      {dialog === "delete" && <DeleteDialog rule={rule} onClose={close} />}
    </li>
  );
}

interface DialogProps {
  rule: LearnedRuleView;
  onClose(): void;
}

function EditDialog({ rule, onClose }: DialogProps): ReactNode {
  const update = useCommand("updateLearnedRule", { toastErrors: false, onSuccess: onClose });
  return (
    <RuleDialog
      title="Edit rule"
      draftName={`rule:${rule.id}`}
      repository={`${rule.owner}/${rule.repo}`}
      initial={rule}
      command={update}
      onSave={(draft) => update.mutateAsync({ ...draft, ruleId: rule.id })}
      onClose={onClose}
    />
  );
}

function DeleteDialog({ rule, onClose }: DialogProps): ReactNode {
  const remove = useCommand("deleteLearnedRule", {
    toastErrors: false,
    onSuccess() {
      toast.success("Rule deleted");
      onClose();
    },
  });
  return (
    <ConfirmDialog
      title="Delete this rule?"
      description="Later reviewers will not be given it, and the findings that it folded are unfolded."
      confirmLabel="Delete rule"
      command={remove}
      onConfirm={() => remove.mutate({ ruleId: rule.id })}
      onClose={onClose}
    />
  );
}
