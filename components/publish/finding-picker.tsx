"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef, useState, type ReactNode } from "react";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { tickedBy, type Draft, type Rewording } from "@/lib/review/publish/draft";
import type { Candidate } from "@/lib/services/publishing/preview-publication";
import { FindingChoice } from "./finding-choice";

const PRESETS = {
  All: (): boolean => true,
  "Up front": ({ upFront }: Candidate): boolean => upFront,
  Confirmed: ({ bucket }: Candidate): boolean => bucket === "consensus",
};
type Preset = keyof typeof PRESETS;
const PRESET_NAMES = Object.keys(PRESETS) as Preset[];
const ROW_HEIGHT = 57;

interface FindingPickerProps {
  candidates: Candidate[];
  draft: Draft;
  onChange(fields: Partial<Draft>): void;
}

export function FindingPicker({ candidates, draft, onChange }: FindingPickerProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [pressed, setPressed] = useState<Preset>("All");
  const [editingId, setEditingId] = useState<string | null>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler is not in use
  const rows = useVirtualizer({
    count: candidates.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  if (candidates.length === 0) return <p className="text-muted">There is no new finding to send.</p>;

  const isTicked = tickedBy(draft);
  const ticked = candidates.filter(isTicked).length;
  // Two presets can tick the same findings, and then the one that was pressed stays chosen.
  const preset = [pressed, ...PRESET_NAMES].find((name) =>
    candidates.every((candidate) => presetTicks(name, candidate) === isTicked(candidate)),
  );

  function applyPreset(name: Preset): void {
    setPressed(name);
    choose((candidate) => presetTicks(name, candidate));
  }

  function choose(wanted: (candidate: Candidate) => boolean): void {
    const ids = (test: (candidate: Candidate) => boolean): string[] => candidates.filter(test).map(({ id }) => id);
    onChange({
      ticked: ids((candidate) => candidate.hold !== null && wanted(candidate)),
      unticked: ids((candidate) => !wanted(candidate)),
      postAnyway: ids((candidate) => isPosted(candidate) && wanted(candidate)),
    });
  }

  function tick(id: string, on: boolean): void {
    choose((candidate) => (candidate.id === id ? on : isTicked(candidate)));
  }

  function reword({ id, title, body, rewording: kept }: Candidate, typed: Rewording | null): void {
    const { [id]: replaced, ...others } = draft.rewordings;
    // It takes the finding's own words to undo a rewording from an earlier publication.
    const rewording = typed ?? (kept && { title, body });
    onChange({ rewordings: rewording ? { ...others, [id]: rewording } : others });
  }

  return (
    <section aria-label="Findings to send" className="flex min-h-0 flex-col gap-2">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="font-medium tabular-nums">
          Findings{" "}
          <span role="status" className="font-normal text-muted">
            {ticked.toLocaleString("en-US")} of {candidates.length.toLocaleString("en-US")}
          </span>
        </p>
        <SegmentedControl
          label="Presets"
          value={preset ?? null}
          options={PRESET_NAMES.map((value) => ({ value, label: value }))}
          onChange={applyPreset}
        />
      </div>
      <div ref={scroller} className="min-h-0 overflow-y-auto rounded-md border max-md:max-h-96">
        <ul className="relative" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const finding = candidates[index];
            if (!finding) return null;
            return (
              <li
                key={finding.id}
                ref={rows.measureElement}
                data-index={index}
                aria-posinset={index + 1}
                aria-setsize={candidates.length}
                className="absolute inset-x-0 not-first:border-t"
                style={{ top: start }}
              >
                <FindingChoice
                  finding={finding}
                  rewording={rewordingOf(finding, draft)}
                  ticked={isTicked(finding)}
                  editing={editingId === finding.id}
                  onTick={(on) => tick(finding.id, on)}
                  onEdit={(on) => setEditingId(on ? finding.id : null)}
                  onReword={(rewording) => reword(finding, rewording)}
                />
              </li>
            );
          })}
        </ul>
      </div>
      {candidates.some(isPosted) && (
        <p className="text-xs/4.5 text-muted">
          What is already posted is linked, not repeated, and later replies go to its thread. Tick it only if it is a
          different defect.
        </p>
      )}
      {candidates.some((candidate) => !isTicked(candidate) && !isPosted(candidate)) && (
        <p className="text-xs/4.5 text-muted">
          Unticking does not change the verdict: a finding that decides it is still named among the reasons.
        </p>
      )}
    </section>
  );
}

function isPosted({ hold }: Candidate): boolean {
  return hold?.why === "already_posted";
}

/** No preset repeats what is on GitHub: that takes a tick of its own. */
function presetTicks(name: Preset, candidate: Candidate): boolean {
  return PRESETS[name](candidate) && !isPosted(candidate);
}

function rewordingOf({ id, title, body, rewording }: Candidate, { rewordings }: Draft): Rewording | null {
  const words = rewordings[id] ?? rewording;
  return words?.title === title && words.body === body ? null : words;
}
