import { useEffect, useState } from "react";
import { draftSchema, type Draft } from "@/lib/review/publish/draft";
import type { Delivery } from "@/lib/services/publishing/get-publish-state";

const SETTLE_MS = 250;

interface DraftState {
  draft: Draft;
  /** The draft as of the last pause in typing. */
  settled: Draft;
  change(fields: Partial<Draft>): void;
}

/** Kept by the browser tab until a review is delivered. */
export function useDraft(passId: string, delivered: Delivery | null): DraftState {
  const key = `publish-draft:${passId}:${delivered?.id ?? "first"}`;
  const [draft, setDraft] = useState(
    () => draftSchema.safeParse(JSON.parse(sessionStorage.getItem(key) ?? "null")).data ?? draftSchema.parse({}),
  );
  const [settled, setSettled] = useState(draft);

  useEffect(() => {
    const timer = setTimeout(() => setSettled(draft), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  function change(fields: Partial<Draft>): void {
    const next = { ...draft, ...fields };
    setDraft(next);
    sessionStorage.setItem(key, JSON.stringify(next));
  }

  return { draft, settled, change };
}
