"use client";

import dynamic from "next/dynamic";
import { useQueryState } from "nuqs";
import { createContext, use, useMemo, useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { usePull } from "@/components/pull/pull-context";
import { useCan } from "@/components/shell/viewer";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { isLive, type Finding } from "@/lib/review/finding";
import { isStopped } from "@/lib/review/run-status";
import type { FixRow } from "@/lib/services/fixes/get-fixes";
import { StartFixDialog } from "./start-fix-dialog";

const FixDialog = dynamic(() => import("./fix-dialog").then((module) => module.FixDialog));

interface FixControls {
  /** The latest that takes in this finding. */
  fixOf(finding: Finding): FixRow | undefined;
  show(fixId: string): void;
  /** Shows the fix that it has at the present head, or else offers to write one. */
  fix(finding: Finding): void;
}

const FixContext = createContext<FixControls | null>(null);

export function useFixes(): FixControls {
  const controls = use(FixContext);
  if (!controls) throw new Error("This component must be inside a FixProvider.");
  return controls;
}

interface FixProviderProps {
  findings: Finding[];
  selected: Finding | undefined;
  children: ReactNode;
}

/** The fix that is shown is kept in the URL, so that GitHub and MCP can link to it. */
export function FixProvider({ findings, selected, children }: FixProviderProps): ReactNode {
  const { id: pullRequestId, headSha } = usePull().pull;
  const canFix = useCan("review");
  const { data: fixes } = useAppQuery("listFixes", { pullRequestId });
  const [shownId, setShownId] = useQueryState("fix");
  const [chosen, setChosen] = useState<string[] | null>(null);

  const controls = useMemo((): FixControls => {
    const fixOf: FixControls["fixOf"] = ({ filings }) =>
      fixes?.find(({ findingIds }) => filings.some(({ id }) => findingIds.includes(id)));
    return {
      fixOf,
      show: (fixId) => void setShownId(fixId),
      fix(finding) {
        const latest = fixOf(finding);
        const isCurrent = latest?.headSha === headSha && !isStopped(latest.status);
        if (canFix && isLive(finding) && !isCurrent) setChosen([finding.id]);
        else if (latest) void setShownId(latest.id);
      },
    };
  }, [fixes, headSha, canFix, setShownId]);
  useShortcut("fixFinding", () => selected && controls.fix(selected));

  return (
    <FixContext value={controls}>
      {children}
      {chosen && (
        <StartFixDialog
          findings={findings.filter(isLive)}
          chosen={chosen}
          onStarted={(fixId) => {
            setChosen(null);
            controls.show(fixId);
          }}
          onClose={() => setChosen(null)}
        />
      )}
      {shownId && !chosen && (
        <FixDialog key={shownId} fixId={shownId} onFixAgain={setChosen} onClose={() => void setShownId(null)} />
      )}
    </FixContext>
  );
}
