import { clip } from "@/lib/agents/prompts/clip";
import type { AgentTrace, Trace } from "@/lib/ports/replay";
import { traceRef } from "@/lib/review/replay/case";

const MAX_TEXT = 1_500;

/** An agent's run in its three layers, with long texts cut. The whole of it stays under its trace reference. */
export function traceLayers({ id, agent, assignment, outcome, turns, messages }: AgentTrace): object {
  const answers = new Map(
    messages.flatMap((message) => (message.role === "tool" ? [[message.callId, message.text] as const] : [])),
  );
  const calls = messages.flatMap((message) => (message.role === "assistant" ? message.calls : []));
  return {
    durable_session: {
      trace: traceRef(id),
      agent,
      task: assignment.task,
      outcome,
      turns,
      stored_messages: messages.length,
    },
    working_trace: calls.map((call) => ({
      tool: call.name,
      arguments: clip(call.arguments, MAX_TEXT),
      result: clip(answers.get(call.id) ?? "", MAX_TEXT / 3),
    })),
    provider_transcript: messages
      .filter(({ role, text }) => role !== "tool" && text !== "")
      .map(({ role, text }) => ({ role, text: clip(text, MAX_TEXT) })),
  };
}

export function describeTrace(trace: Trace): string {
  if (trace.kind === "command")
    return JSON.stringify(
      { command: trace.command, files: trace.files, exit_code: trace.exitCode, output: clip(trace.output, 4_000) },
      null,
      1,
    );
  const dismissed = trace.wrong.map(({ title, body, path, originalCode }) => ({
    title,
    body: clip(body, MAX_TEXT),
    path,
    code: originalCode,
  }));
  return clip(JSON.stringify({ dismissed_as_wrong: dismissed, ...traceLayers(trace) }, null, 1), 40_000);
}
