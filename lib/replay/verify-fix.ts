import { recheckOpening } from "@/lib/agents/prompts/openings";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { savedValue } from "@/lib/agents/saved-value";
import type { StartAgent } from "@/lib/agents/start-agent";
import { checkTool } from "@/lib/agents/tools/check-tool";
import type { Tool } from "@/lib/agents/tools/tool";
import { AppError } from "@/lib/app-error";
import type { Finding } from "@/lib/review/finding";
import { skipsTheTest, type ProofTest } from "@/lib/review/replay/proof";
import { blocked, type ReplayResult } from "@/lib/review/replay/result";
import { fixCheckSchema, type FixCheck } from "@/lib/review/rereview/fix-check";
import type { RunSettings } from "@/lib/review/run-settings";
import { CASE_REVIEWER_TURNS, writeEvidence } from "./evidence";
import { recordRuns, runAtHead, type RecordedRun, type Rig } from "./run-test";

const CHECKER = "engineer";
const WAS_FIXED =
  "An earlier push fixed this finding, and the code around that fix has changed since. Answer `closed` if the failure is still impossible, and quote what prevents it now.";

export interface Reader {
  start: StartAgent;
  settings: RunSettings;
  /** What the checker is told of the change. */
  change: string;
  tools: Tool[];
  /** The files that the author changed since the finding was last checked. */
  touched: Set<string>;
}

/** With no `check`, nothing could be learned, and `result` says why. */
export interface Verification {
  check: FixCheck | null;
  result: ReplayResult;
}

/** Replays one finding's case at the checkout's head: by its frozen test if it has one, else by reading. */
export async function verifyFix(finding: Finding, rig: Rig, reader: Reader): Promise<Verification> {
  const { proof } = finding;
  try {
    return await (proof?.label === "reproduced" && proof.test
      ? rerun(proof.test, proof.headSha, rig)
      : read(finding, rig, reader));
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { check: null, result: blocked(error.message) };
  }
}

async function rerun(test: ProofTest, provenAt: string, rig: Rig): Promise<Verification> {
  const { headSha } = rig.checkout.commits;
  const runs = await runAtHead(rig, test);
  const judged = judgeRerun(runs, headSha === provenAt);
  const { refs } = await writeEvidence(rig.session, {
    inputs: { commits: rig.checkout.commits, test },
    results: await recordRuns(rig.session, runs),
    actual: judged.reason ?? judged.summary,
    failures: judged.status === "next_run" ? [judged.summary] : [],
    obstacle: judged.reason ?? null,
  });
  const result = { ...judged, evidence_refs: refs };
  return { result, check: { headSha, result, evidence: [], byTest: true } };
}

function judgeRerun(runs: [RecordedRun, ...RecordedRun[]], sameCommit: boolean): Omit<ReplayResult, "evidence_refs"> {
  const { outcome } = runs[0];
  if (outcome === "broken") return blocked("Its test can no longer be loaded or run, which proves nothing.");
  if (outcome !== "passed")
    return {
      version: 1,
      status: "next_run",
      summary: `Its test still fails${outcome === "failed" ? "" : ", though in another way"}.`,
    };
  if (skipsTheTest(runs)) return blocked("The test command no longer runs the test's file.");
  if (sameCommit) return blocked("Its test passes on the commit where it failed before, so it is flaky.");
  return { version: 1, status: "closed", summary: "The test that reproduced it now passes." };
}

async function read(
  finding: Finding,
  { session, checkout }: Rig,
  { start, settings, change, tools, touched }: Reader,
): Promise<Verification> {
  const { intent, expected_outcome } = session.frozen;
  const [title = "", ...rest] = intent.split("\n");
  const reported = savedValue(session, "state/check", fixCheckSchema);
  const outcome = await start({
    agent: CHECKER,
    assignment: { task: "recheck", findingIds: [finding.id] },
    maxTurns: CASE_REVIEWER_TURNS,
    opening: recheckOpening(
      settings,
      change,
      CHECKER,
      { ...finding, title, body: rest.join("\n").trim() },
      [untrusted("expected outcome", expected_outcome), ...(finding.past?.fixOutdated ? [WAS_FIXED] : [])].join("\n\n"),
    ),
    tools: [...tools, checkTool(reported.write, checkout, finding, touched)],
  });
  const check = await reported.read();
  if (!check)
    return { check, result: blocked(outcome.status === "failed" ? outcome.message : "The checker gave no answer.") };
  const { status, summary, reason } = check.result;
  const { refs } = await writeEvidence(session, {
    inputs: { commits: checkout.commits, checked_by: "reading" },
    results: check.evidence,
    actual: summary,
    failures: status === "next_run" ? [summary] : [],
    obstacle: status === "blocked" ? (reason ?? null) : null,
  });
  return { check, result: { ...check.result, evidence_refs: refs } };
}
