import type { ProgressEvent } from "@/lib/engine/memory-store";
import { plural } from "@/lib/review/plural";
import { plainLine } from "./plain";

const DONE = {
  review: "finished reading",
  cross_check: "finished cross-checking",
  consolidate: "wrote the walkthrough",
};

function describe(event: ProgressEvent): string {
  switch (event.type) {
    case "plan_made": {
      const { files, groups, reviewers } = event.plan;
      const count = files.filter(({ skipReason }) => skipReason === null).length;
      const inGroups = groups.length > 1 ? ` in ${groups.length} groups` : "";
      return `Reviewing ${count} of ${plural(files.length, "changed file")}${inGroups} with ${reviewers.join(", ")}`;
    }
    case "finding_filed":
      return `${event.filing.author.name} filed ${event.filing.priority}: ${event.filing.title}`;
    case "agent_ended": {
      const { agent, assignment, outcome, turns } = event.run;
      return outcome?.status === "failed"
        ? `${agent} stopped: ${outcome.message}`
        : `${agent} ${DONE[assignment.task]} (${plural(turns, "turn")})`;
    }
  }
}

export function printProgress(event: ProgressEvent): void {
  process.stderr.write(`${plainLine(describe(event))}\n`);
}
