import type { ReactNode } from "react";
import type { LinePick } from "@/components/files/picks";

/** Gives what goes to a place in the diff; null when the diff does not have it. */
export type JumpTo = (place: LinePick) => (() => void) | null;

export function PlaceLink({ place, jumpTo }: { place: LinePick; jumpTo?: JumpTo }): ReactNode {
  const { side, start, end } = place.lines;
  const label = `${place.path}:${start}${end > start ? `-${end}` : ""}${side === "base" ? " (old version)" : ""}`;
  const jump = jumpTo?.(place);
  if (!jump) return <span className="font-mono wrap-anywhere">{label}</span>;
  return (
    <button type="button" className="link min-h-6 text-left font-mono wrap-anywhere" onClick={jump}>
      {label}
      <span className="sr-only">, show in the diff</span>
    </button>
  );
}
