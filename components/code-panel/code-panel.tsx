"use client";

import { MessageCircleQuestion, SearchCode, X } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import type { LinePick } from "@/components/files/picks";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { IconButton } from "@/components/ui/button";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { DiffSource, ShownCommits } from "@/lib/services/reviews/diff-source";
import type { DiffFile } from "@/lib/services/reviews/get-diff";
import { LineQuestions } from "./line-questions";
import { NameLookup } from "./name-lookup";
import { codeAt, namesIn } from "./names";
import type { JumpTo } from "./place-link";
import type { CodePanelState } from "./use-code-panel";

const TABS = [
  { value: "name", label: "Definition" },
  { value: "ask", label: "Ask the lead" },
] as const;

export function CodePanelButtons({ panel }: { panel: CodePanelState }): ReactNode {
  return (
    <span className="flex">
      <IconButton icon={SearchCode} label="Definition and callers" size="sm" onClick={() => panel.show("name", true)} />
      <IconButton
        icon={MessageCircleQuestion}
        label="Ask about lines"
        size="sm"
        onClick={() => panel.show("ask", true)}
      />
    </span>
  );
}

interface CodePanelProps {
  panel: CodePanelState;
  source: DiffSource;
  commits: ShownCommits;
  files: DiffFile[];
  /** The file in view. */
  currentPath: string;
  picked: LinePick | null;
  /** With no lines, to the top of the file. */
  onJump(path: string, lines: LinePick["lines"] | null): void;
}

/** Beside the diff, or over its lower part where there is no room for that. It is not modal: the diff stays in use. */
export function CodePanel({ panel, source, commits, files, currentPath, picked, onJump }: CodePanelProps): ReactNode {
  const { shown } = panel;
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!shown?.takesFocus) return;
    const field = element.current?.querySelector<HTMLInputElement>("form input");
    (field ?? element.current)?.focus();
    if (shown.tab === "name") field?.select();
  }, [shown]);

  function close(): void {
    if (element.current?.contains(document.activeElement)) document.querySelector<HTMLElement>(".diff-viewer")?.focus();
    panel.close();
  }
  useShortcut("closeCodePanel", close, { enabled: shown !== null });
  if (!shown) return null;

  const jumpTo: JumpTo = ({ path, lines }) => {
    const isOld = lines.side === "base";
    const file = files.find((each) => each.path === path || (isOld && each.previousPath === path));
    if (!file || (isOld && commits.since !== null)) return null;
    return () => {
      onJump(file.path, file.hunks?.length ? lines : null);
      const coversDiff = element.current && getComputedStyle(element.current).position === "fixed";
      if (coversDiff) close();
    };
  };
  const hunks = files.find(({ path }) => path === picked?.path)?.hunks ?? [];
  const offered = picked
    ? namesIn(codeAt(hunks, picked.lines).join("\n")).map((name) => ({ name, side: picked.lines.side }))
    : [];

  return (
    <aside
      ref={element}
      tabIndex={-1}
      aria-label="About the code"
      className="flex shrink-0 flex-col bg-canvas outline-none max-md:fixed max-md:inset-x-0 max-md:bottom-0 max-md:z-30 max-md:h-[60dvh] max-md:rounded-t-xl max-md:border-t max-md:border-line-strong max-md:shadow-overlay md:w-80 md:border-l xl:w-104"
      onKeyDownCapture={(event) => event.key === "Escape" && close()}
    >
      <div className="flex items-center justify-between gap-2 border-b py-1 pr-1.5 pl-3">
        <SegmentedControl label="Show" options={TABS} value={shown.tab} onChange={(tab) => panel.show(tab, false)} />
        <IconButton icon={X} label="Close the panel" size="sm" onClick={close} />
      </div>
      <div tabIndex={0} className="flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto p-3 -outline-offset-2 *:shrink-0">
        {shown.tab === "name" ? (
          <NameLookup source={source} sought={panel.sought} offered={offered} onSeek={panel.seek} jumpTo={jumpTo} />
        ) : (
          <LineQuestions
            source={source}
            commits={commits}
            path={picked?.path ?? currentPath}
            picked={picked}
            jumpTo={jumpTo}
          />
        )}
      </div>
    </aside>
  );
}
