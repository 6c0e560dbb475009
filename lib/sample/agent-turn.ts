import type { Assignment } from "@/lib/review/agent-run";
import type { ScriptedRequest } from "./model/script";

/** What a script needs to know about a request from one of our agents. */
export interface AgentTurn {
  task: Exclude<Assignment["task"], "dispatch" | "step" | "trace_replay" | "arena"> | "judge";
  role: string;
  /** Counts from 1. */
  turn: number;
  /** The opening messages, as one text. */
  prompt: string;
  /** The findings that the agent was given. */
  findings: { id: string; title: string }[];
  /** What the tools answered to the turn before. */
  toolResults: string[];
}

/** The first of these tools that is on offer tells the task. */
const TASKS: [tool: string, task: AgentTurn["task"]][] = [
  ["add_review_node", "review"],
  ["report_check", "recheck"],
  ["confirm_review_node", "cross_check"],
  ["weigh_reply", "answer"],
  ["choose_route", "route"],
  ["propose_change", "code"],
  ["submit_fix", "fix"],
  ["judge_patch", "read_patch"],
  ["submit_proof", "prove"],
  ["write_case", "inspect"],
  ["propose_patch", "patch"],
  ["report_result", "case_review"],
  ["record_judgement", "judge"],
  ["cast_vote", "vote"],
  ["report_items", "lens"],
  ["report_refutation", "refute"],
  ["report_synthesis", "synthesize"],
  ["give_advice", "advise"],
  ["finish", "consolidate"],
];

export function readAgentTurn({ messages, tools }: ScriptedRequest): AgentTurn {
  const prompt = messages.flatMap(({ role, text }) => (role === "user" ? text : [])).join("\n");
  let task = TASKS.find(([tool]) => tools.includes(tool))?.[1] ?? "reply";
  if (task === "consolidate" && /^<data-\w+ of="question">$/m.test(prompt)) task = "answer";
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  return {
    task,
    role: [...prompt.matchAll(/^Your role: (\w+)\.$/gm)].at(-1)?.[1] ?? "",
    turn: messages.filter(({ role }) => role === "assistant").length + 1,
    prompt,
    findings: [...prompt.matchAll(/^node_id: (\w+)\n.*\n(.*)$/gm)].map(([, id = "", title = ""]) => ({ id, title })),
    toolResults: messages.slice(lastReply + 1).flatMap(({ role, text }) => (role === "tool" ? text : [])),
  };
}

/** What a reviewer gives as `raised_in` for the person's post that has these words. Undefined when it was shown none. */
export function idOfPost(prompt: string, words: string): string | undefined {
  const row = prompt
    .split("\n")
    .find((line) => line.startsWith('{"id":') && line.includes(JSON.stringify(words).slice(1, -1)));
  return /^\{"id":"(\w+)"/.exec(row ?? "")?.[1];
}
