import { useEffect, useState } from "react";
import { z } from "zod";
import { useDraft } from "@/components/data/use-draft";
import { usePull } from "@/components/pull/pull-context";
import { draftSchema, type Draft } from "@/lib/review/publish/draft";

const SETTLE_MS = 250;
const EMPTY = draftSchema.parse({});
const OWN_PART = { note: "", event: null, asSelf: null, withPass: true, withComments: true };
const keptSchema = z.object({ draft: draftSchema, sentAs: z.string().nullable(), withPass: z.boolean() });

interface PublishDraft {
  draft: Draft;
  /** The draft as of the last pause in typing. */
  settled: Draft;
  isSettled: boolean;
  change(fields: Partial<Draft>): void;
  markSent(publicationId: string, withPass: boolean): void;
}

/**
 * One for the pull request, so that neither a new pass nor someone else's publication takes it away. It is kept until
 * the publication that it was sent as is among `arrivedIds`, since GitHub may yet refuse that.
 */
export function usePublishDraft(arrivedIds: string[]): PublishDraft {
  const kept = useDraft(`publish:${usePull().pull.id}`, { draft: EMPTY, sentAs: null, withPass: true }, keptSchema);
  const { sentAs, withPass } = kept.value;
  const typed = { ...EMPTY, ...kept.value.draft };
  // What was chosen for the findings outlasts a review that went without them.
  const afterwards = withPass ? EMPTY : { ...typed, ...OWN_PART };
  const draft = sentAs !== null && arrivedIds.includes(sentAs) ? afterwards : typed;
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
    markSent: (publicationId, withPass) => kept.change({ draft, sentAs: publicationId, withPass }),
  };
}
