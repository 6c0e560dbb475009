import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import type { DismissReason, Finding } from "@/lib/review/finding";
import { suggestRule } from "@/lib/review/learned-rule";
import { dismissalOf, type Triage } from "@/lib/review/triage";
import type { LearnedRuleView } from "@/lib/services/learning/list-learned-rules";
import { RuleDialog } from "./rule-dialog";

export interface Learning {
  explain(findingId: string, reason: DismissReason | null): void;
  /** Opens `dialog`. */
  remember(finding: Finding): void;
  ruleOf(findingId: string): LearnedRuleView | undefined;
  /** When a dismissal is undone: deletes the rule that was made of it on this page. */
  takeBackRuleOf(findingId: string): void;
  /** When a finding is reopened: says that its rule stays, and offers to delete it. */
  warnOfRuleOf(findingId: string): void;
  dialog: ReactNode;
}

/** The rules made since the page was loaded, by finding. Like the undo history, they outlive a change of tab. */
const madeHere = new Map<string, string>();

export function useLearning(passId: string, send: (steps: Triage[]) => Promise<void>): Learning {
  const { pull } = usePull();
  const rules = useAppQuery("listLearnedRules", { pullRequestId: pull.id }).data;
  const [source, setSource] = useState<Finding | null>(null);
  const remove = useCommand("deleteLearnedRule", { onSuccess: () => toast("The rule learned from it was deleted") });
  const save = useCommand("rememberFinding", {
    // Waits for the dismissal to be stored.
    scope: { id: `triage:${passId}` },
    toastErrors: false,
    onSuccess({ ruleId }, { findingId }) {
      madeHere.set(findingId, ruleId);
      setSource(null);
    },
  });

  const ruleOf: Learning["ruleOf"] = (findingId) => rules?.find(({ origin }) => origin?.findingId === findingId);

  function warnOfRuleOf(findingId: string): void {
    const ruleId = madeHere.get(findingId) ?? ruleOf(findingId)?.id;
    madeHere.delete(findingId);
    if (!ruleId) return;
    const action = { label: "Delete rule", onClick: () => remove.mutate({ ruleId }) };
    toast.warning("The rule learned from it still applies", { action, duration: 15_000 });
  }

  return {
    ruleOf,
    warnOfRuleOf,
    explain: (findingId, reason) => void send([{ type: "explain", findingId, reason }]).catch(() => {}),
    remember(finding) {
      save.reset();
      setSource(finding);
    },
    takeBackRuleOf(findingId) {
      const ruleId = madeHere.get(findingId);
      if (!ruleId) return warnOfRuleOf(findingId);
      madeHere.delete(findingId);
      remove.mutate({ ruleId });
    },
    dialog: source && (
      <RuleDialog
        title="Remember this"
        draftName={`rule-from:${source.id}`}
        repository={`${pull.owner}/${pull.repo}`}
        initial={suggestRule(source, dismissalOf(source)?.reason ?? null)}
        source={source}
        command={save}
        onSave={(draft) => save.mutateAsync({ ...draft, passId, findingId: source.id })}
        onClose={() => setSource(null)}
      />
    ),
  };
}
