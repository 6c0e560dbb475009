import { agentStarter, type AgentContext } from "@/lib/agents/start-agent";
import { AppError } from "@/lib/app-error";
import { budgetLeft } from "@/lib/cli/allowance";
import { memorySession } from "@/lib/engine/memory-session";
import { MemoryStore } from "@/lib/engine/memory-store";
import type { FinishedReview } from "@/lib/engine/review-in-memory";
import { writeFix } from "@/lib/fix/write-fix";
import type { Checkout } from "@/lib/ports/checkout";
import type { OpenSandbox, SandboxLog } from "@/lib/ports/sandbox";
import type { AgentRunRecord } from "@/lib/ports/store";
import { prove } from "@/lib/replay/prove";
import { isLive, type Finding } from "@/lib/review/finding";
import { FIX_LABEL_WORDS, FIX_STAGE_WORDS, type Fix } from "@/lib/review/fix";
import { proofWords, type Proof } from "@/lib/review/replay/proof";
import { requireReady } from "@/lib/sandbox/require-ready";
import { shortId } from "./finding-names";
import { printProgress, say } from "./progress";

export interface FollowThroughInputs extends Pick<AgentContext, "settings" | "modelFor" | "signal"> {
  checkout: Checkout;
  sandbox: OpenSandbox;
  /** Null where the person named none. */
  isNamed: ((finding: Finding) => boolean) | null;
}

interface Outcome {
  agentRuns: AgentRunRecord[];
  notes: string[];
  fixes?: Fix[];
}

/** Says what is missing before any model is paid, and gives the work that follows the review. */
export async function prepare(
  given: FollowThroughInputs,
  wanted: { prove?: boolean; fix?: boolean },
): Promise<(review: FinishedReview, onProof: () => Promise<void>) => Promise<Outcome>> {
  const inputs = { ...given, sandbox: narrated(given.sandbox) };
  try {
    say("Preparing the sandbox");
    await requireReady(await inputs.sandbox(), inputs.checkout, inputs.signal);
  } catch (error) {
    if (wanted.prove || !(error instanceof AppError)) throw error;
    say(`No test will check the patches. ${error.message}`);
  }
  return async (review, onProof) => {
    const work = new FollowThrough(review, inputs);
    if (wanted.prove) await work.prove(onProof);
    return { fixes: wanted.fix ? await work.fix() : undefined, agentRuns: work.agentRuns, notes: work.notes };
  };
}

/** Proves and fixes a review's findings, one at a time and by rank, with what the review left of the budget. */
class FollowThrough {
  readonly agentRuns: AgentRunRecord[] = [];
  readonly notes: string[] = [];

  constructor(
    private readonly review: FinishedReview,
    private readonly inputs: FollowThroughInputs,
  ) {}

  /** Unless it is named, a bug whose proof has an answer is not paid for again. */
  async prove(afterEach: () => Promise<void>): Promise<void> {
    const { checkout, sandbox, modelFor, signal, isNamed } = this.inputs;
    const bugs = (await this.live()).filter(({ kind }) => kind === "bug");
    if (bugs.length === 0) say("There is no open bug to prove.");
    const due = bugs.filter(
      ({ proof }) => proof?.label !== "reproduced" && (isNamed || proof?.label !== "not_reproduced"),
    );
    for (const finding of due) {
      say(`Proving ${shortId(finding.id)}: ${finding.title}`);
      const session = await memorySession(finding, sandbox);
      const made = await this.job(async (context) =>
        prove(
          finding,
          { session, checkout, signal },
          await agentStarter({ ...context, node: "prove" }),
          await modelFor("qa"),
        ),
      );
      const { headSha } = checkout.commits;
      const proof: Proof =
        made instanceof AppError
          ? { replayId: session.id, headSha, label: "blocked", reason: made.message, test: null, runs: [] }
          : made.proof;
      this.review.store.saveProof(finding.id, proof);
      say(`  ${proofWords(proof)}`);
      await afterEach();
    }
  }

  /** A patch for each finding, so that a person can take one and leave another. */
  async fix(): Promise<Fix[]> {
    const { checkout, sandbox, isNamed } = this.inputs;
    const stands = ({ kind, bucket, proof }: Finding): boolean =>
      kind === "bug" && (proof?.label === "reproduced" || (bucket !== "disputed" && proof?.label !== "not_reproduced"));
    const due = (await this.live()).filter((finding) => isNamed || stands(finding));
    if (due.length === 0)
      say(
        isNamed
          ? "No open finding was named."
          : "There is no undisputed bug to fix. Name any other finding with --finding.",
      );
    const fixes: Fix[] = [];
    for (const finding of due) {
      say(`Fixing ${shortId(finding.id)}: ${finding.title}`);
      const made = await this.job((context) =>
        writeFix({
          ...context,
          checkout,
          sandbox,
          findings: [finding],
          onStage: (stage) => say(`  ${FIX_STAGE_WORDS[stage]}`),
        }),
      );
      if (made instanceof AppError) this.notes.push(`There is no fix for "${finding.title}". ${made.message}`);
      else fixes.push(made);
      say(`  ${made instanceof AppError ? `There is no fix. ${made.message}` : FIX_LABEL_WORDS[made.label]}`);
    }
    return fixes;
  }

  private async live(): Promise<Finding[]> {
    const { findings } = await this.review.store.assessment();
    return findings.filter((finding) => isLive(finding) && (this.inputs.isNamed?.(finding) ?? true));
  }

  /** One that fails leaves the others to go on. */
  private async job<Result>(
    work: (context: Omit<AgentContext, "node"> & { store: MemoryStore }) => Promise<Result>,
  ): Promise<Result | AppError> {
    const { settings, modelFor, signal } = this.inputs;
    const store = new MemoryStore({ onProgress: printProgress });
    const budget = budgetLeft(settings.budget, (await this.review.report(this.agentRuns)).spend);
    try {
      return await work({ store, modelFor, signal, settings: { ...settings, budget } });
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof AppError) return error;
      throw error;
    } finally {
      this.agentRuns.push(...(await store.agentRuns()));
    }
  }
}

/** Says each stage once, since an install or a run can take minutes. */
function narrated(open: OpenSandbox): OpenSandbox {
  return async () => {
    const sandbox = await open();
    return {
      commands: (checkout) => sandbox.commands(checkout),
      run(job, signal) {
        const said = new Set<string>();
        function onLog({ stage }: SandboxLog): void {
          if (!said.has(stage)) say(`    ${stage}`);
          said.add(stage);
        }
        return sandbox.run({ ...job, onLog }, signal);
      },
    };
  };
}
