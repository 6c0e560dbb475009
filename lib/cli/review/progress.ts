import type { ProgressEvent } from "@/lib/engine/memory-store";
import type { Assignment } from "@/lib/review/agent-run";
import { describeEstimate } from "@/lib/review/cost/estimate";
import { plainLine } from "@/lib/review/report/plain";
import { plural } from "@/lib/util/format";

const DONE: Partial<Record<Assignment["task"], string>> = {
  review: "finished reading",
  cross_check: "finished cross-checking",
  vote: "voted",
  recheck: "checked an earlier finding",
  consolidate: "ranked the findings and wrote the walkthrough",
};

export function describeProgress(event: ProgressEvent): string {
  switch (event.type) {
    case "plan_made":
      if (event.plan.estimate.files > 0) return `Reviewing ${describeEstimate(event.plan.estimate)}`;
      return event.plan.since
        ? "Since the last review, nothing has changed for the reviewers to read."
        : "There is no file for the reviewers to read.";
    case "finding_filed":
      return `${event.filing.author.name} filed ${event.filing.priority}: ${event.filing.title}`;
    case "agent_waiting":
      return `${event.agent} is ${event.activity}`;
    case "agent_ended": {
      const { agent, assignment, outcome, turns } = event.run;
      return outcome?.status === "failed"
        ? `${agent} stopped: ${outcome.message}`
        : `${agent} ${DONE[assignment.task] ?? "finished"} (${plural(turns, "turn")})`;
    }
  }
}

export function printProgress(event: ProgressEvent): void {
  say(describeProgress(event));
}

/** One line on stderr, since stdout is the report's alone. */
export function say(line: string): void {
  process.stderr.write(`${plainLine(line)}\n`);
}
