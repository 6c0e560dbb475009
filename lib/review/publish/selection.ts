import type { Assessment } from "@/lib/review/assess";
import type { Draft } from "./draft";

export const SELECTIONS = ["consensus", "all_open"] as const;

/** What stands in for the preview when a program publishes: over MCP, or from the command line. */
export interface PublishOptions {
  selection: (typeof SELECTIONS)[number];
  approveOnShip?: boolean;
}

export function unattendedDraft(
  { findings, verdict }: Pick<Assessment, "findings" | "verdict">,
  { selection, approveOnShip }: PublishOptions,
): Pick<Draft, "unticked" | "commentOnly"> {
  // What was discussed is named outright, since a program may tick again whatever an earlier selection left out.
  const leftOut = findings.filter(
    ({ status, raisedIn }) => raisedIn?.canWrite || (selection === "consensus" && status === "open"),
  );
  return { unticked: leftOut.map(({ id }) => id), commentOnly: verdict.outcome === "ship" && !approveOnShip };
}
