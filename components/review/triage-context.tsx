"use client";

import { createContext, use, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { FixProvider } from "@/components/fixes/fix-context";
import { DismissalBar } from "@/components/learning/dismissal-bar";
import { useLearning, type Learning } from "@/components/learning/use-learning";
import { usePull } from "@/components/pull/pull-context";
import { useConcessions, type Concessions } from "@/components/questions/use-concessions";
import { useCan } from "@/components/shell/viewer";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { isLive, type Finding, type FindingEdit } from "@/lib/review/finding";
import { dismissalOf, isConfirmedBy, refusalOf, undoOf, type Triage } from "@/lib/review/triage";
import type { AssessedReview } from "./assess-review";
import { EditFindingDialog } from "./edit-finding-dialog";
import type { Selection } from "./use-selection";
import { useSendTriage } from "./use-send-triage";
import { useUndo, type Undoable, type UndoStack } from "./use-undo";

/** A reason belongs to its dismissal, and is undone with it. */
type Step = Exclude<Triage, { type: "explain" }>;

const DONE: Record<Step["type"], string> = {
  confirm: "Confirmed",
  withdraw: "Confirmation taken back",
  resolve: "Resolved",
  dismiss: "Dismissed",
  reopen: "Reopened",
  edit: "Edited",
  rule: "Disagreement settled",
  unrule: "Ruling taken back",
};

/** The step that is being stored, by the review as it stood on the screen when the step was taken. */
const underWay = new WeakMap<AssessedReview, { key: string; stored: Promise<boolean> }>();

export type FindingAction = "confirm" | "withdraw" | "resolve" | "dismiss" | "reopen";

interface TriageControls {
  passId: string;
  selection: Selection;
  undoStack: UndoStack;
  learning: Learning;
  concessions: Concessions;
  /** The pass builds on an earlier one. */
  isRereview: boolean;
  hasJuries: boolean;
  /** Resolves to whether the step was stored. */
  take(step: Step, subject: string): Promise<boolean>;
  /** Also moves on to the next finding, when this one is dealt with. */
  act(action: FindingAction, finding: Finding): void;
  edit(finding: Finding): void;
}

const TriageContext = createContext<TriageControls | null>(null);

export function useTriage(): TriageControls {
  const controls = use(TriageContext);
  if (!controls) throw new Error("This component must be inside a TriageProvider.");
  return controls;
}

interface TriageProviderProps {
  review: AssessedReview;
  selection: Selection;
  /** The findings on the screen, from top to bottom. */
  order: Finding[];
  children: ReactNode;
}

/** Triage by mouse and by key, the same on the Review and Files tabs. */
export function TriageProvider({ review, selection, order, children }: TriageProviderProps): ReactNode {
  const { actor } = usePull().pull;
  const canTriage = useCan("triage");
  const send = useSendTriage(review.pass.id);
  const [justDismissedId, setJustDismissedId] = useState<string | null>(null);
  const undoStack = useUndo(review.pass.id, { showDismissal: setJustDismissedId, select: selection.select });
  const [editing, setEditing] = useState<Finding | null>(null);
  const learning = useLearning(review.pass.id, send);
  const concessions = useConcessions(undoStack, (finding, reason) => {
    act("dismiss", finding);
    learning.explain(finding.id, reason);
  });
  const justDismissed = review.findings.find((finding) => finding.id === justDismissedId && dismissalOf(finding));
  const position = order.findIndex(({ id }) => id === selection.id);
  const selected = order[position];

  /** A step that comes again before the page has shown it is the same act. */
  function take(step: Step, subject: string): Promise<boolean> {
    const key = JSON.stringify(step);
    const earlier = underWay.get(review);
    if (earlier?.key === key) return earlier.stored;
    const stored = store(step, subject).finally(() => underWay.delete(review));
    underWay.set(review, { key, stored });
    return stored;
  }

  async function store(step: Step, subject: string): Promise<boolean> {
    const back = undoOf(step, review.ledger, actor);
    const entry: Undoable = {
      label: DONE[step.type],
      subject,
      dismissedId: step.type === "dismiss" ? step.findingId : undefined,
      findingId: "findingId" in step ? step.findingId : undefined,
      async undo() {
        await send(back);
        if (step.type === "dismiss") learning.takeBackRuleOf(step.findingId);
      },
    };
    undoStack.push(entry);
    if (step.type === "reopen") learning.warnOfRuleOf(step.findingId);
    try {
      await send([step]);
      return true;
    } catch {
      undoStack.forget(entry);
      return false;
    }
  }

  function allows(step: Triage): boolean {
    const refusal = refusalOf(step, review, actor);
    if (refusal) toast(refusal, { id: "triage-refusal" });
    return refusal === null;
  }

  function act(type: FindingAction, finding: Finding): void {
    const step = { type, findingId: finding.id };
    if (!allows(step)) return;
    void take(step, finding.title);
    if (type === "reopen" || type === "withdraw") return;
    const index = order.indexOf(finding);
    const next = order[index + 1] ?? (type === "dismiss" ? order[index - 1] : finding);
    selection.select(next?.id ?? null);
  }

  function edit(finding: Finding): void {
    if (allows({ type: "edit", findingId: finding.id, edit: null })) setEditing(finding);
  }

  /** Lays the change over the finding as it is now: someone may have edited it since the dialog opened. */
  function saveEdit({ id, title }: Finding, change: FindingEdit | null): Promise<boolean> {
    const edit = change && { ...review.findings.find((finding) => finding.id === id)?.edit, ...change };
    return take({ type: "edit", findingId: id, edit }, edit?.title ?? title);
  }

  function move(by: 1 | -1): void {
    const next = selected ? (order[position + by] ?? selected) : order[0];
    if (next) selection.select(next.id);
  }

  /** A held key repeats, and would go through the whole list. */
  const onSelected = (handle: (finding: Finding) => unknown) => (event: KeyboardEvent) => {
    if (selected && canTriage && !event.repeat) handle(selected);
  };
  const toggleConfirmation = (finding: Finding): void =>
    act(isLive(finding) && isConfirmedBy(finding, actor) ? "withdraw" : "confirm", finding);

  useShortcut("nextFinding", () => move(1));
  useShortcut("previousFinding", () => move(-1));
  useShortcut("toggleFinding", () => selected && selection.toggle(selected.id));
  useShortcut("confirmFinding", onSelected(toggleConfirmation));
  useShortcut(
    "resolveFinding",
    onSelected((finding) => finding.status !== "resolved" && act("resolve", finding)),
  );
  useShortcut(
    "dismissFinding",
    onSelected((finding) => finding.status !== "dismissed" && act("dismiss", finding)),
  );
  useShortcut(
    "reopenFinding",
    onSelected((finding) => !isLive(finding) && act("reopen", finding)),
  );
  useShortcut("editFinding", onSelected(edit));
  useShortcut("acceptConcession", onSelected(concessions.accept));
  useShortcut("keepFinding", onSelected(concessions.keep));

  return (
    <TriageContext
      value={{
        passId: review.pass.id,
        selection,
        undoStack,
        learning,
        concessions,
        isRereview: review.reading !== null,
        hasJuries: review.hasJuries,
        take,
        act,
        edit,
      }}
    >
      <FixProvider findings={review.findings} selected={selected}>
        {children}
      </FixProvider>
      {justDismissed && (
        <DismissalBar
          finding={justDismissed}
          learning={learning}
          onUndo={undoStack.undoLatest}
          onClose={() => setJustDismissedId(null)}
        />
      )}
      {learning.dialog}
      {editing && (
        <EditFindingDialog
          finding={editing}
          onSave={(change) => saveEdit(editing, change)}
          onClose={() => setEditing(null)}
        />
      )}
    </TriageContext>
  );
}
