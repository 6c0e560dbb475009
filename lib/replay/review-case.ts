import { z } from "zod";
import { describeRun } from "@/lib/agents/describe-run";
import { clip } from "@/lib/agents/prompts/clip";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { savedValue } from "@/lib/agents/saved-value";
import { askAgent } from "@/lib/agents/start-agent";
import { readTools } from "@/lib/agents/tools/read-tools";
import { defineTool, type Tool } from "@/lib/agents/tools/tool";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { Trace } from "@/lib/ports/replay";
import { LEAD } from "@/lib/review/levels";
import { riskOf } from "@/lib/review/replay/patch";
import { blocked, objectionTo, statedResultSchema, type ReplayResult } from "@/lib/review/replay/result";
import brief from "./briefs/case-reviewer.md";
import { CASE_REVIEWER_TURNS, writeEvidence } from "./evidence";
import { obstacleTo } from "./obstacles";
import { replayAgent, replayCommand, type Replayed, type Stage } from "./replay-trace";
import { runCommand } from "./run-test";
import { describeTrace } from "./trace-layers";

const REPLAY_TOOL = "reviewer_trace_replay";
const READ_GREP_GLOB = ["read_file", "search_code", "list_files"];
const noArguments = z.strictObject({}, `${REPLAY_TOOL} takes no arguments.`);
const commandSchema = z.object({ command: z.string().min(1).max(2_000) });
const replayedSchema = z.object({
  callKey: z.string(),
  answer: z.string(),
  evidence: z.object({ refs: z.array(z.string()), failures: z.array(z.string()), obstacle: z.string().nullable() }),
});

/**
 * Has a case reviewer decide one case. Each boundary is a tool that is missing or refuses, not a line of its brief.
 *
 * @param route how the runtime came here. No input of a person or a model reaches it
 */
export async function reviewCase(stage: Stage, route: "scheduled" | "on_request"): Promise<ReplayResult> {
  const { session, store, patch } = stage;
  const traces = await Promise.all(session.frozen.source_trace_refs.map(session.trace));
  const obstacle = traces.map((trace) => obstacleTo(trace, route === "scheduled")).find(Boolean);
  if (obstacle) return blocked(obstacle);
  const checkouts = await Promise.all(traces.map((trace) => trace.checkout?.()));
  const [checkout] = checkouts;
  if (!checkout) return blocked("The case has no trace.");

  // By attempt: what an earlier one replayed is stale.
  const replayed = savedValue(session, `state/replayed-${store.attempt}`, replayedSchema);
  const requireReplayed = async (): Promise<z.infer<typeof replayedSchema>> => {
    const done = await replayed.read();
    if (!done) throw new AppError("forbidden", `Call ${REPLAY_TOOL} first.`);
    return done;
  };
  const replay = defineTool({
    name: REPLAY_TOOL,
    description: "Replay the case's traces, and write the evidence. Call it first, and only once.",
    schema: noArguments,
    records: true,
    async run(_none, callKey) {
      const done = await replayed.read();
      if (done?.callKey === callKey) return done.answer;
      if (done) throw new AppError("forbidden", `${REPLAY_TOOL} runs only once. Judge the evidence that it gave.`);
      const made = await replayAll(traces, checkouts, stage, route);
      await replayed.write({ callKey, ...made });
      return made.answer;
    },
  });
  const afterwards = [
    ...readTools(checkout).filter(({ spec }) => READ_GREP_GLOB.includes(spec.name)),
    ...(route === "scheduled" ? [] : [commandTool(checkout, stage)]),
  ].map((tool): Tool => ({ ...tool, call: (...args) => requireReplayed().then(() => tool.call(...args)) }));

  const material = [
    `Your role: case_reviewer.\nRoute: ${route}.`,
    untrusted("case", JSON.stringify(session.frozen, null, 1)),
    ...traces.map((trace) => untrusted("original trace", describeTrace(trace))),
    ...(patch ? [untrusted("the engineer's patch", JSON.stringify(patch, null, 1))] : []),
  ];
  const { answer, failure } = await askAgent(
    stage.start,
    {
      agent: "case_reviewer",
      on: await stage.modelFor(LEAD),
      assignment: { task: "case_review" },
      maxTurns: CASE_REVIEWER_TURNS,
      tools: [replay, ...afterwards],
      opening: [
        { role: "system", text: brief },
        { role: "user", text: material.join("\n\n") },
      ],
    },
    {
      name: "report_result",
      description: "Give the result, which ends your work.",
      schema: statedResultSchema,
      async check(result) {
        const objection = objectionTo(result, (await requireReplayed()).evidence);
        if (objection) throw new AppError("invalid", objection);
      },
    },
  );
  if (!answer) return blocked(`The case reviewer gave no result that could stand. ${failure}`);
  return patch && answer.status === "closed" ? { ...answer, ...riskOf(patch) } : answer;
}

async function replayAll(
  traces: Trace[],
  checkouts: (Checkout | undefined)[],
  stage: Stage,
  route: string,
): Promise<Omit<z.infer<typeof replayedSchema>, "callKey">> {
  const all: Replayed[] = [];
  let obstacle: string | null = null;
  try {
    for (const [index, trace] of traces.entries()) {
      const checkout = checkouts[index];
      if (checkout)
        all.push(
          await (trace.kind === "agent" ? replayAgent(trace, checkout, stage) : replayCommand(trace, checkout, stage)),
        );
    }
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    obstacle = error.message;
  }
  const observed = {
    obstacle,
    actual: all.map(({ actual }) => actual).join(" "),
    failures: all.flatMap(({ failures }) => failures),
    results: all.map(({ result }) => result),
  };
  const evidence = await writeEvidence(stage.session, {
    ...observed,
    inputs: { route, commits: checkouts.map((each) => each?.commits), patch: stage.patch },
  });
  return {
    evidence,
    answer: `Evidence: ${evidence.refs.join(", ")}\n${untrusted("replay", clip(JSON.stringify(observed, null, 1), 40_000))}`,
  };
}

function commandTool(checkout: Checkout, { session, signal }: Stage): Tool {
  return defineTool({
    name: "run_command",
    description: "Run a command, such as a test, on a scratch copy in the sandbox, without network.",
    schema: commandSchema,
    async run({ command }) {
      const record = await runCommand({ session, checkout, signal }, { label: "head", command, files: {} });
      await session.recordCommand(record);
      return describeRun(record);
    },
  });
}
