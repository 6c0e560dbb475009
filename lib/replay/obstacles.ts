import type { Trace } from "@/lib/ports/replay";
import { REVIEWER_ROLES } from "@/lib/review/levels";

const SIDE_EFFECTS: [deed: string, tools: string[]][] = [
  ["wrote files", ["write_file", "edit_file", "delete_file"]],
  ["used a shell", ["run_command", "try_test"]],
  ["started subagents", ["reviewer_trace_replay"]],
  ["sent something out", ["propose_change"]],
];

/** Why this trace cannot be replayed safely; null when it can. */
export function obstacleTo(trace: Trace, scheduled: boolean): string | null {
  if (trace.kind === "command") return scheduled ? "The trace used a shell, and a scheduled run has none." : null;
  const { messages, agent, assignment, checkout } = trace;
  const called = messages.flatMap((message) =>
    message.role === "assistant" ? message.calls.map(({ name }) => name) : [],
  );
  const deed = SIDE_EFFECTS.find(([, tools]) => tools.some((tool) => called.includes(tool)))?.[0];
  if (deed) return `The trace ${deed}.`;
  if (messages.some(({ role, text }) => role === "user" && /^\/[a-z]/i.test(text)))
    return "The trace used a slash command.";
  if (!("slices" in assignment) || !checkout)
    return "Only a reviewer's reading of a change can be replayed, and this trace is none.";
  if (!REVIEWER_ROLES.some((role) => role === agent)) return `The trace needs the role ${agent}, which is gone.`;
  return messages.length === 0 ? "The trace's inputs were not recorded." : null;
}
