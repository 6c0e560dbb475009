import { z } from "zod";
import { SHARED_BRIEFS } from "@/lib/agents/briefs";
import { describeRun } from "@/lib/agents/describe-run";
import { describeFindings } from "@/lib/agents/prompts/describe-findings";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { savedValue } from "@/lib/agents/saved-value";
import { askAgent, type StartAgent } from "@/lib/agents/start-agent";
import { readTools } from "@/lib/agents/tools/read-tools";
import { defineTool } from "@/lib/agents/tools/tool";
import { AppError } from "@/lib/app-error";
import type { AgentModel } from "@/lib/ports/ports";
import type { Finding } from "@/lib/review/finding";
import { judgeProof, OUTCOME_WORDS, PLACE_WORDS, type Proof } from "@/lib/review/replay/proof";
import { blocked, type ReplayResult } from "@/lib/review/replay/result";
import { requireReady } from "@/lib/sandbox/require-ready";
import { redact } from "@/lib/secrets/redact";
import brief from "./briefs/prover.md";
import { CASE_REVIEWER_TURNS, writeEvidence } from "./evidence";
import { recordRuns, type RecordedRun, type Rig } from "./run-test";
import { draftSchema, runEverywhere, testOf } from "./try-proof";

const submitSchema = z.object({
  cannot: z.string().trim().min(1).max(1_000).optional().describe("Only if it cannot be tested: why."),
});

/** The agent only writes the test. Code runs it afresh and gives the label. Throws `AppError` where there is no test. */
export async function prove(
  finding: Finding,
  rig: Rig,
  start: StartAgent,
  on: AgentModel,
): Promise<{ proof: Proof; result: ReplayResult }> {
  const { session, checkout } = rig;
  const { tests: commands } = await requireReady(await session.sandbox(), checkout, rig.signal);

  const tried = savedValue(session, "state/draft", draftSchema);
  const tryTest = defineTool({
    name: "try_test",
    description:
      "Run a test in the sandbox: at the head and, if it fails there as stated, at the base and with each fix.",
    schema: draftSchema,
    records: true,
    async run(draft) {
      const runs = await runEverywhere(rig, finding, await testOf(draft, checkout, commands), draft.own_fix);
      await tried.write(draft);
      return describeRuns(runs);
    },
  });
  const suggestion =
    finding.suggestedCode === null
      ? "It suggests no fix."
      : `Its suggested fix:\n${untrusted("fix", await redact(finding.suggestedCode))}`;
  const task = [
    "Your role: prover.",
    brief,
    await redact(describeFindings([finding], 8_000)),
    suggestion,
    `The test commands, the likeliest first:\n${commands.join("\n")}`,
  ];
  const { answer, failure } = await askAgent(
    start,
    {
      agent: "prover",
      on,
      assignment: { task: "prove" },
      maxTurns: CASE_REVIEWER_TURNS,
      tools: [...readTools(checkout), tryTest],
      opening: [
        { role: "system", text: SHARED_BRIEFS.panel },
        { role: "user", text: task.join("\n\n") },
      ],
    },
    {
      name: "submit_proof",
      description: "Hand in the test that you tried last, which ends your work.",
      schema: submitSchema,
      async check({ cannot }) {
        if (!cannot && !(await tried.read()))
          throw new AppError("invalid", "Try a test first, or say why there can be none.");
      },
    },
  );
  const draft = await tried.read();
  if (!answer || answer.cannot || !draft)
    throw new AppError("upstream", `No test was written. ${answer?.cannot ?? failure}`);

  const test = await testOf(draft, checkout, commands);
  const runs = await runEverywhere(rig, finding, test, draft.own_fix);
  const { label, reason } = judgeProof(runs);
  const { refs } = await writeEvidence(session, {
    inputs: { commits: checkout.commits, test, own_fix: draft.own_fix },
    results: await recordRuns(session, runs),
    actual: reason,
    failures: label === "reproduced" ? [reason] : [],
    obstacle: label === "blocked" ? reason : null,
  });
  return {
    proof: {
      replayId: session.id,
      headSha: checkout.commits.headSha,
      label,
      reason,
      test,
      runs: runs.map(({ at, outcome }) => ({ at, outcome })),
    },
    // A proof never closes a case: a test that misses a bug says too little.
    result: {
      ...(label === "reproduced" ? { version: 1, status: "next_run", summary: reason } : blocked(reason)),
      evidence_refs: refs,
    },
  };
}

function describeRuns(runs: RecordedRun[]): string {
  const { label, reason } = judgeProof(runs);
  const each = runs.map(({ at, outcome, record }) => {
    const headline = `${PLACE_WORDS[at]}: ${OUTCOME_WORDS[outcome]}.`;
    const isTelling = at === "head" || (at !== "spoiled" && outcome !== "passed");
    return record && isTelling ? `${headline}\n${describeRun(record)}` : headline;
  });
  return [`Label: ${label}. ${reason}`, ...each].join("\n\n");
}
