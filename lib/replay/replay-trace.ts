import { z } from "zod";
import { SHARED_BRIEFS } from "@/lib/agents/briefs";
import { describeLearnedRules } from "@/lib/agents/prompts/describe-history";
import { reviewOpening } from "@/lib/agents/prompts/openings";
import { savedValue } from "@/lib/agents/saved-value";
import type { AgentContext, StartAgent } from "@/lib/agents/start-agent";
import { addFindingTool, type FilingContext } from "@/lib/agents/tools/add-finding-tool";
import { reviewEnding } from "@/lib/agents/tools/lost-filings";
import { readTools } from "@/lib/agents/tools/read-tools";
import type { Checkout } from "@/lib/ports/checkout";
import type { AgentTrace, CommandTrace, ReplaySession } from "@/lib/ports/replay";
import { sameDefect } from "@/lib/review/duplicates";
import { filingSchema } from "@/lib/review/ledger-schema";
import { REVIEWER_ROLES } from "@/lib/review/levels";
import { traceRef } from "@/lib/review/replay/case";
import { withPatch, type Patch, type SetUp } from "@/lib/review/replay/patch";
import { runCommand } from "./run-test";
import { traceLayers } from "./trace-layers";

export interface Stage extends AgentContext {
  session: ReplaySession;
  start: StartAgent;
  today: SetUp;
  patch: Patch | null;
}

export interface Replayed {
  result: object;
  actual: string;
  failures: string[];
}

/** The trace's own inputs, under today's brief and the patch, in a new conversation whose findings go nowhere. */
export async function replayAgent(trace: AgentTrace, checkout: Checkout, stage: Stage): Promise<Replayed> {
  const { session, store, settings, today, patch } = stage;
  const role = z.enum(REVIEWER_ROLES).parse(trace.agent);
  const { briefs, learnedRules } = withPatch({ ...today, learnedRules: [] as SetUp["learnedRules"] }, patch);
  const paths = "slices" in trace.assignment ? trace.assignment.slices.map(({ path }) => path) : [];
  const change = [trace.messages[1]?.text, describeLearnedRules(learnedRules, paths)].filter(Boolean).join("\n\n");
  const [, , address] = trace.messages;
  const wasAlone = address?.text.includes(SHARED_BRIEFS.alone.trim()) ?? false;
  const opening = reviewOpening({ ...settings, briefs }, change, role, wasAlone);
  // A reviewer that was given a task of its own keeps it.
  if (trace.assignment.task !== "review" && patch?.of !== "brief" && address) opening[2] = address;

  const scratch = savedValue(session, `state/filings-${store.attempt}-${trace.id}`, z.array(filingSchema));
  const scratchStore: FilingContext["store"] = {
    filingsBy: async (_agent, path) => ((await scratch.read()) ?? []).filter((filing) => filing.path === path),
    withdrawFiling: async (gone) => scratch.write(((await scratch.read()) ?? []).filter(({ id }) => id !== gone)),
    async saveFiling(filing) {
      const others = ((await scratch.read()) ?? []).filter(({ id }) => id !== filing.id);
      await scratch.write([
        ...others,
        {
          ...filing,
          author: { id: role, kind: "agent", name: role },
          mergedInto: null,
          state: "open",
          edit: null,
          past: null,
        },
      ]);
    },
  };
  const filingContext = {
    store: scratchStore,
    checkout,
    learnedRules,
    agent: role,
    model: "",
    scope: [],
    earlier: null,
    isSettled: () => false,
  };
  const assignment = { task: "trace_replay", traceId: trace.id } as const;
  const outcome = await stage.start({
    agent: role,
    assignment,
    opening,
    tools: [...readTools(checkout), addFindingTool(filingContext)],
    ending: reviewEnding(filingContext),
  });

  const filed = (await scratch.read()) ?? [];
  const again = filed.filter((filing) => !filing.fold && trace.wrong.some((wrong) => sameDefect(wrong, filing)));
  const own = (await store.agentRuns()).findLast(
    (each) => each.assignment.task === "trace_replay" && each.assignment.traceId === trace.id,
  );
  const run = await session.trace(traceRef(own?.id ?? ""));
  return {
    result: {
      replay_of: traceRef(trace.id),
      filed: filed.map(({ title, body, priority, path, lines, fold }) => ({
        title,
        body,
        priority,
        path,
        lines,
        folded: fold !== null,
      })),
      ...(run.kind === "agent" && traceLayers(run)),
    },
    actual: `${role} ${outcome.status}, and filed ${filed.map(({ title }) => `"${title}"`).join(", ") || "nothing"}.`,
    failures: [
      ...(outcome.status === "failed" ? [`The replay did not finish. ${outcome.message}`] : []),
      ...again.map(({ title }) => `It filed "${title}" again.`),
    ],
  };
}

export async function replayCommand(
  { id, command, files }: CommandTrace,
  checkout: Checkout,
  { session, signal }: Stage,
): Promise<Replayed> {
  const record = await runCommand({ session, checkout, signal }, { label: "head", command, files });
  const actual = `${command} ${record.limit ? `passed the limit on ${record.limit}` : `exited with ${record.exitCode}`}.`;
  return {
    result: { replay_of: traceRef(id), trace: await session.recordCommand(record), ...record },
    actual,
    failures: record.exitCode === 0 ? [] : [actual],
  };
}
