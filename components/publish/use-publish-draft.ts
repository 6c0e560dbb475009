import { useEffect, useState } from "react";
import { z } from "zod";
import { useDraft } from "@/components/data/use-draft";
import { usePull } from "@/components/pull/pull-context";
import { draftSchema, type Draft } from "@/lib/review/publish/draft";

const SETTLE_MS = 250;
const EMPTY = draftSchema.parse({});
const keptSchema = z.object({ draft: draftSchema, sentAs: z.string().nullable() });

interface PublishDraft {
  draft: Draft;
  /** The draft as of the last pause in typing. */
  settled: Draft;
  isSettled: boolean;
  change(fields: Partial<Draft>): void;
  markSent(publicationId: string): void;
}

/**
 * One for the pull request, so that neither a new pass nor someone else's publication takes it away. It is kept until
 * the publication that it was sent as is among `arrivedIds`, since GitHub may yet refuse that.
 */
export function usePublishDraft(arrivedIds: string[]): PublishDraft {
  const kept = useDraft(`publish:${usePull().pull.id}`, { draft: EMPTY, sentAs: null }, keptSchema);
  const { sentAs } = kept.value;
  const draft = sentAs !== null && arrivedIds.includes(sentAs) ? EMPTY : { ...EMPTY, ...kept.value.draft };
  const text = JSON.stringify(draft);
  const [settledText, setSettledText] = useState(text);

  useEffect(() => {
    const timer = setTimeout(() => setSettledText(text), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [text]);

  return {
    draft,
    settled: draftSchema.parse(JSON.parse(settledText)),
    isSettled: text === settledText,
    change: (fields) => kept.change({ draft: { ...draft, ...fields }, sentAs: null }),
    markSent: (publicationId) => kept.change({ draft, sentAs: publicationId }),
  };
}
