import { useMemo } from "react";
import { useConversation } from "@/components/conversation/use-conversation";
import type { RequestError } from "@/components/data/request-error";
import { useAppQuery } from "@/components/data/use-app-query";
import { usePull } from "@/components/pull/pull-context";
import { useCan } from "@/components/shell/viewer";
import type { Anchor } from "@/lib/review/draft-comment";
import type { Lines } from "@/lib/review/finding";
import type { DiffSource, ShownCommits } from "@/lib/services/reviews/diff-source";
import { anchorOfThread, type Remark } from "./remarks";
import { useBoxes } from "./use-boxes";

const FIXED = { live: false, staleTime: Infinity } as const;

export interface Remarks {
  remarks: Remark[];
  /** Undefined until it is known. */
  mergeBaseSha: string | undefined;
  /** Why some remarks are missing, or not at their lines. */
  problem: string | null;
  /** Null when only the next read of GitHub can help. */
  retry: (() => void) | null;
}

/** Every thread, and the person's own drafts and open boxes, placed in the diff that is shown. */
export function useRemarks(source: DiffSource, { headSha, since }: ShownCommits, files: { path: string }[]): Remarks {
  const { pull, address } = usePull();
  const canComment = useCan("triage");
  const conversation = useConversation();
  const threads = conversation.data?.threads;
  const { boxes } = useBoxes();

  const mergeBase = useAppQuery("getMergeBase", { source }, FIXED);
  const mergeBaseSha = mergeBase.data;
  const needsLatestBase = headSha !== pull.headSha && Boolean(threads?.some(({ lines }) => lines?.side === "base"));
  const { data: latestBase } = useAppQuery(
    "getMergeBase",
    { source: { ...address, headSha: pull.headSha } },
    { ...FIXED, enabled: needsLatestBase },
  );
  const diff = { pullRequestId: pull.id, headSha, mergeBaseSha: mergeBaseSha ?? "" };
  const drafts = useAppQuery("listDraftComments", diff, { enabled: canComment && Boolean(mergeBaseSha) });

  const { anchors, elsewhere } = useMemo(() => {
    const shown = { head: headSha, base: mergeBaseSha ?? "" };
    const latest = { head: pull.headSha, base: headSha === pull.headSha ? mergeBaseSha : latestBase };
    const anchors = new Map<string, Anchor | null>([
      ...(threads ?? []).map((thread) => [thread.id, anchorOfThread(thread, shown, latest)] as const),
      ...boxes.map(({ id, anchor }) => [id, anchor] as const),
    ]);
    const elsewhere = [...anchors].flatMap(([key, anchor]) =>
      anchor?.lines && anchor.commitSha !== shown[anchor.lines.side] ? { key, ...anchor } : [],
    );
    return { anchors, elsewhere };
  }, [threads, boxes, headSha, mergeBaseSha, pull.headSha, latestBase]);
  const followed = useAppQuery(
    "followAnchors",
    { ...diff, anchors: elsewhere },
    { ...FIXED, enabled: Boolean(mergeBaseSha) && elsewhere.length > 0, placeholderData: (previous) => previous },
  );

  const [ownDrafts, places] = [drafts.data, followed.data];
  const remarks = useMemo((): Remark[] => {
    const moved = new Set(elsewhere.map(({ key }) => key));
    const placeByKey = new Map(places?.map(({ key, place }) => [key, place]));
    const shownLines = (lines: Lines | null = null): Lines | null => (since && lines?.side === "base" ? null : lines);
    function placed(key: string, path: string): Pick<Remark, "key" | "path" | "lines"> {
      const place = moved.has(key) ? placeByKey.get(key) : anchors.get(key);
      return { key, path: place?.path ?? path, lines: shownLines(place?.lines) };
    }
    const boxById = new Map(canComment ? boxes.map((box) => [box.id, box]) : []);
    const saved = (canComment && ownDrafts) || [];
    const all = [
      ...(threads ?? []).map((thread): Remark => ({ kind: "thread", thread, ...placed(thread.id, thread.path) })),
      ...saved.map((draft): Remark => {
        const box = boxById.get(draft.id);
        const place = { key: draft.id, path: draft.path, lines: shownLines(draft.lines) };
        return box ? { kind: "box", box, draft, ...place } : { kind: "draft", draft, ...place };
      }),
      ...[...boxById.values()]
        .filter((box) => !saved.some(({ id }) => id === box.id))
        .map((box): Remark => ({ kind: "box", box, draft: undefined, ...placed(box.id, box.anchor.path) })),
    ];
    // A comparison leaves files out, and with them what was said there.
    const paths = new Set(files.map(({ path }) => path));
    return since ? all.filter(({ path }) => paths.has(path)) : all;
  }, [files, threads, ownDrafts, boxes, anchors, elsewhere, places, since, canComment]);

  const queries: { error: RequestError | null; refetch(): unknown }[] = [conversation, mergeBase, drafts, followed];
  const failed = queries.filter(({ error }) => error);
  return {
    remarks,
    mergeBaseSha,
    problem: failed[0]?.error?.message ?? conversation.data?.problem ?? null,
    retry: failed.length > 0 ? () => failed.forEach((query) => query.refetch()) : null,
  };
}
