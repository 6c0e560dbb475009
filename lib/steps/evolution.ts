import { z } from "zod";
import { AGENT_BRIEFS } from "@/lib/agents/briefs";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { agentStarter, askAgent } from "@/lib/agents/start-agent";
import { readTools } from "@/lib/agents/tools/read-tools";
import { AppError } from "@/lib/app-error";
import type { Lab, Trace } from "@/lib/ports/replay";
import engineerBrief from "@/lib/replay/briefs/engineer.md";
import inspectorBrief from "@/lib/replay/briefs/inspector.md";
import { reviewCase } from "@/lib/replay/review-case";
import { describeTrace } from "@/lib/replay/trace-layers";
import { ruleDraftSchema } from "@/lib/review/learned-rule";
import { LEAD, REVIEWER_ROLES } from "@/lib/review/levels";
import { traceRef } from "@/lib/review/replay/case";
import type { Patch } from "@/lib/review/replay/patch";
import { redact } from "@/lib/secrets/redact";
import type { RunStepContext, Step } from "./step";

const text = (max: number): z.ZodString => z.string().trim().min(1).max(max);
const caseSchema = z.object({ intent: text(4_000), expected_outcome: text(4_000) });
const proposalSchema = z.object({
  of: z.enum(["brief", "rule"]),
  text: text(10_000).describe("The whole new brief, or the rule in a sentence or two."),
  paths: z.array(z.string()).default([]).describe("For a rule: globs of the files that it is about."),
  rationale: text(1_000),
});

function labOf({ lab }: RunStepContext): Lab {
  if (!lab) throw new AppError("not_configured", "This run has no traces to learn from.");
  return lab;
}

async function toolsFor(trace: Trace | undefined): Promise<ReturnType<typeof readTools>> {
  return trace?.checkout ? readTools(await trace.checkout()) : [];
}

export const inspect: Step<RunStepContext> = async (context) => {
  const lab = labOf(context);
  await lab.resumeSeeded();
  const begun = await lab.experiment();
  if (begun)
    return { text: begun.earlier ? "It takes up the case that an earlier run left open." : begun.frozen.intent };
  const trace = await lab.nextFailure();
  if (!trace) return { text: "No reviewer has failed, and no finding was dismissed as wrong, since the last case." };

  const { answer, failure } = await askAgent(
    await agentStarter(context),
    {
      agent: "inspector",
      on: await context.modelFor(LEAD),
      assignment: { task: "inspect", traceId: trace.id },
      tools: await toolsFor(trace),
      opening: [
        { role: "system", text: inspectorBrief },
        { role: "user", text: `Your role: inspector.\n\n${untrusted("trace", await redact(describeTrace(trace)))}` },
      ],
    },
    { name: "write_case", description: "Write the case, which ends your work.", schema: caseSchema },
  );
  if (!answer) throw new AppError("upstream", `The inspector wrote no case. ${failure}`);
  await lab.takeUp({
    id: `${trace.agent}-${trace.id.slice(0, 10)}`,
    ...answer,
    source_trace_refs: [traceRef(trace.id)],
  });
  return { text: answer.intent };
};

export const engineer: Step<RunStepContext> = async (context) => {
  const lab = labOf(context);
  const experiment = await lab.experiment();
  if (!experiment) return "skipped";
  const { frozen, today, earlier } = experiment;
  const [ref] = frozen.source_trace_refs;
  const trace = ref === undefined ? undefined : await lab.trace(ref);
  const agent = REVIEWER_ROLES.find((role) => trace?.kind === "agent" && trace.agent === role);
  if (!trace || !agent) return { note: "The trace has no reviewer whose brief could be patched." };
  const before = (today.briefs[agent] ?? AGENT_BRIEFS[agent]).trim();

  const patchOf = ({ of, text: after, paths, rationale }: z.infer<typeof proposalSchema>): Patch => {
    if (of === "brief" && after === before) throw new AppError("invalid", "That is the brief as it is.");
    if (of === "brief") return { of, agent, before, after, rationale };
    const { data, error } = ruleDraftSchema.safeParse({ text: after, paths });
    if (error) throw new AppError("invalid", z.prettifyError(error));
    return { of, after, rationale, paths: data.paths };
  };
  const material = [
    "Your role: engineer.",
    untrusted("case", JSON.stringify(frozen, null, 1)),
    untrusted("trace", await redact(describeTrace(trace))),
    untrusted(`brief of ${agent}`, before),
    ...(earlier ? [untrusted("an earlier patch, which did not close the case", JSON.stringify(earlier, null, 1))] : []),
  ];
  const { answer, failure } = await askAgent(
    await agentStarter(context),
    {
      agent: "engineer",
      assignment: { task: "patch" },
      tools: await toolsFor(trace),
      opening: [
        { role: "system", text: engineerBrief },
        { role: "user", text: material.join("\n\n") },
      ],
    },
    {
      name: "propose_patch",
      description: "Hand in the candidate, which ends your work.",
      schema: proposalSchema,
      check: (proposal) => void patchOf(proposal),
    },
  );
  if (!answer) throw new AppError("upstream", `The engineer made no patch. ${failure}`);
  await lab.savePatch(patchOf(answer));
  return { text: answer.rationale };
};

/** A step of this type is scheduled, whoever started its run. */
export const caseReview: Step<RunStepContext> = async (context) => {
  const lab = labOf(context);
  const experiment = await lab.experiment();
  if (!experiment) return "skipped";
  const session = await lab.openReplay();
  const result = await reviewCase(
    { ...context, ...experiment, session, start: await agentStarter(context) },
    "scheduled",
  );
  await session.end(result);
  return {
    output: result.status,
    text: `${result.status}: ${result.summary}`,
    note: result.status === "blocked" ? result.reason : null,
  };
};
