"use client";

import { memo, useCallback, useMemo, useState, type ReactNode } from "react";
import { CommentButton, RemarksProblem } from "@/components/comments/comment-controls";
import { useRemarks } from "@/components/comments/use-remarks";
import { CodePanel, CodePanelButtons } from "@/components/code-panel/code-panel";
import { useCodePanel } from "@/components/code-panel/use-code-panel";
import type { AssessedReview } from "@/components/review/assess-review";
import { TriageProvider } from "@/components/review/triage-context";
import { useReadingOrder } from "@/components/review/reading-order";
import type { Selection } from "@/components/review/use-selection";
import { useCan } from "@/components/shell/viewer";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import type { DraftComment } from "@/lib/review/draft-comment";
import { isLive, type Finding, type Lines } from "@/lib/review/finding";
import { isReviewing } from "@/lib/review/pass";
import type { DiffSource, ShownCommits } from "@/lib/services/reviews/diff-source";
import type { DiffFile } from "@/lib/services/reviews/get-diff";
import type { ViewedFile } from "@/lib/services/reviews/viewed-files";
import { AddFindingDialog } from "./add-finding-dialog";
import { DiffViewer } from "./diff-viewer";
import { FileList, FileSelect } from "./file-list";
import { FilesToolbar, useSplit } from "./files-toolbar";
import { GapBar } from "./gap-bar";
import type { LinePick } from "./picks";
import { SectionSpot } from "./section-spot";
import { sectionsOf } from "./sections";
import { useCommenting } from "./use-commenting";
import type { Diff } from "./use-diff";
import { useDiffCursor } from "./use-diff-cursor";
import { useExpansion } from "./use-expansion";
import { useFileActions } from "./use-file-actions";
import { useViewed } from "./use-viewed";

interface FilesBoardProps extends Pick<Diff, "loading" | "load"> {
  /** What to name in a query that reads the shown commit. */
  source: DiffSource;
  commits: ShownCommits;
  files: DiffFile[];
  /** Null where files cannot be marked as viewed. */
  marks: ViewedFile[] | null;
  /** Only ever a review of the shown head. */
  review: AssessedReview | null;
  /** How many live findings a review of another commit has. */
  findingsElsewhere: number;
  selection: Selection;
  showsDismissed: boolean;
  /** The file that the URL names. */
  linkedPath: string | null;
}

export const FilesBoard = memo(function FilesBoard(props: FilesBoardProps): ReactNode {
  const { source, commits, review, selection, showsDismissed, linkedPath, loading, load } = props;
  const expansion = useExpansion(source, props.files);
  const { files } = expansion;
  const viewed = useViewed(source, props.marks);
  const [split, setSplit] = useSplit();
  const [adding, setAdding] = useState<{ file: DiffFile; lines: Lines | null; draft?: DraftComment } | null>(null);
  const { remarks, mergeBaseSha, ...trouble } = useRemarks(source, commits, props.files);

  const isOfPass = "passId" in source;
  const { all, hidden } = useMemo(() => {
    if (isOfPass || !review) return { all: review?.findings, hidden: 0 };
    // The base side is another than the pass's, and a comparison may leave files out.
    const paths = new Set(props.files.map(({ path }) => path));
    const fits = ({ path, lines }: Finding): boolean => path !== null && paths.has(path) && lines?.side !== "base";
    return {
      all: review.findings.filter(fits),
      hidden: review.findings.filter((it) => isLive(it) && !fits(it)).length,
    };
  }, [isOfPass, review, props.files]);
  const cohorts = useReadingOrder(review);
  const pinned = all?.find(({ id, status }) => id === selection.id && status === "dismissed");
  const { sections, order } = useMemo(() => {
    const shown = all?.filter((finding) => showsDismissed || finding.status !== "dismissed" || finding === pinned);
    const sections = sectionsOf(files, shown ?? [], cohorts, remarks);
    return { sections, order: sections.flatMap(({ spots }) => spots.flatMap(({ findings }) => findings)) };
  }, [files, all, cohorts, remarks, showsDismissed, pinned]);
  const covered = review && !isReviewing(review.pass.status) ? review.coverage?.files : undefined;
  const coverage = useMemo(() => new Map(covered?.map((file) => [file.path, file])), [covered]);
  const cursor = useDiffCursor(sections, selection, linkedPath);
  const renderHeader = useFileActions({ sections, coverage, cursor, selection, expansion, viewed });
  const panel = useCodePanel();

  const canAdd = useCan("triage") && review !== null && isOfPass;
  function add(pick: LinePick | null): void {
    const file = pick ? files.find(({ path }) => path === pick.path) : (sections[cursor.current]?.file ?? files[0]);
    if (file) setAdding({ file, lines: pick?.lines ?? null });
  }
  const makeFinding = useCallback(
    (draft: DraftComment) => {
      const file = files.find(({ path }) => path === draft.path);
      if (file) setAdding({ file, lines: draft.lines, draft });
    },
    [files],
  );
  const comment = useCommenting({ sections, remarks, commits, mergeBaseSha, cursor, selection, expansion });
  useShortcut("addFinding", () => add(cursor.picked), { enabled: canAdd });
  useShortcut("toggleSplit", () => setSplit(!split));

  const board = (
    <div className="@container flex min-h-0 flex-1 flex-col">
      <FilesToolbar
        commits={commits}
        files={files}
        viewed={viewed.states}
        hiddenFindings={hidden + props.findingsElsewhere}
        review={review}
        split={split}
        onSplit={setSplit}
        onAdd={canAdd ? () => add(cursor.picked) : null}
      >
        <FileSelect sections={sections} viewed={viewed.states} current={cursor.current} onSelect={cursor.goTo} />
        {comment && <CommentButton onClick={() => comment(cursor.picked)} />}
        <CodePanelButtons panel={panel} />
      </FilesToolbar>
      <RemarksProblem {...trouble} />
      <div className="flex min-h-0 flex-1 border-t">
        <FileList
          sections={sections}
          coverage={coverage}
          viewed={viewed.states}
          current={cursor.current}
          onSelect={cursor.goTo}
        />
        <DiffViewer
          sections={sections}
          folded={viewed.folded}
          split={split}
          destination={cursor.destination}
          picked={cursor.picked}
          onPick={cursor.pick}
          onAdd={comment}
          onScrollTo={cursor.scrolledTo}
          renderHeader={renderHeader}
          renderGap={({ id }, gap) => (
            <GapBar path={id} gap={gap} loading={expansion.reading === id} onShow={expansion.show} />
          )}
          renderSpot={({ id, file }, spot) => (
            <SectionSpot
              file={file}
              spot={spot}
              loading={loading === id}
              onLoad={() => load(id)}
              onMakeFinding={canAdd ? makeFinding : null}
            />
          )}
        />
        <CodePanel
          panel={panel}
          source={source}
          commits={commits}
          files={files}
          currentPath={sections[cursor.current]?.id ?? ""}
          picked={cursor.picked}
          onJump={(path, lines) => {
            if (lines) expansion.reveal(path, lines);
            cursor.show(path, lines);
          }}
        />
      </div>
    </div>
  );
  if (!review) return board;
  return (
    <TriageProvider review={review} selection={selection} order={order}>
      {board}
      {adding && (
        <AddFindingDialog
          passId={review.pass.id}
          file={adding.file}
          picked={adding.lines}
          draft={adding.draft}
          onClose={() => setAdding(null)}
        />
      )}
    </TriageProvider>
  );
});
