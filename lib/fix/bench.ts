import type { z } from "zod";
import { clipMiddle } from "@/lib/agents/prompts/clip";
import { savedValue } from "@/lib/agents/saved-value";
import { agentStarter, type AgentContext, type StartAgent } from "@/lib/agents/start-agent";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { CommandRecord } from "@/lib/ports/replay";
import type { OpenSandbox } from "@/lib/ports/sandbox";
import type { ArtifactStore, TranscriptStore } from "@/lib/ports/store";
import type { Rig } from "@/lib/replay/run-test";
import type { Finding } from "@/lib/review/finding";
import type { FixRun, FixStage } from "@/lib/review/fix";

const MAX_KEPT_CHARACTERS = 12_000;

export interface FixJob extends Pick<AgentContext, "settings" | "modelFor" | "signal"> {
  /** Placed at the checkout's head. */
  findings: Finding[];
  checkout: Checkout;
  /** Where it throws `not_configured`, the patch is written all the same, and labelled `not_run`. */
  sandbox: OpenSandbox;
  /** Of this fix alone. */
  store: TranscriptStore & ArtifactStore;
  onStage?(stage: FixStage): void | Promise<void>;
}

/** The name under which this attempt keeps something. A retry starts afresh. */
export function keptAs({ store }: FixJob, name: string): string {
  return `state/fix-${store.attempt}/${name}`;
}

/** Does one piece of a fix, unless this attempt did it before a crash. */
export async function once<Value>(
  job: FixJob,
  { stage, name, schema }: { stage: FixStage; name: string; schema: z.ZodType<Value> },
  work: () => Promise<Value>,
): Promise<Value> {
  job.signal.throwIfAborted();
  const kept = savedValue(job.store, keptAs(job, name), schema);
  const saved = await kept.read();
  if (saved) return saved;
  await job.onStage?.(stage);
  const value = await work();
  job.signal.throwIfAborted();
  await kept.write(value);
  return value;
}

/** Each piece is a node of its own, so its agent has its own conversation, and what is left of the one budget. */
export function starterFor(job: FixJob, node: string): Promise<StartAgent> {
  return agentStarter({ ...job, node });
}

/** A fix is no replay: its runs are listed in its result, and are not traces that a case could cite. */
export function rigFor(job: FixJob, name: string, finding?: Finding): Rig {
  const { store, checkout, sandbox, signal } = job;
  const frozen = {
    id: finding?.id ?? name,
    intent: finding?.title ?? "",
    expected_outcome: "The test fails at the head, and passes with a fix.",
    source_trace_refs: [],
  };
  return {
    checkout,
    signal,
    session: {
      id: store.runId,
      frozen,
      sandbox,
      saveArtifact: (file, bytes) => store.saveArtifact(keptAs(job, `${name}/${file}`), bytes),
      loadArtifact: (file) => store.loadArtifact(keptAs(job, `${name}/${file}`)),
      recordCommand: async () => "",
    },
  };
}

export function toFixRun(name: string, { command, exitCode, durationMs, output }: CommandRecord): FixRun {
  return { name, command, exitCode, durationMs, output: clipMiddle(output, MAX_KEPT_CHARACTERS) };
}

/** The message of an error that only means that something could not be tried. Any other is thrown on. */
export function obstacleIn(error: unknown): string {
  if (error instanceof AppError) return error.message;
  throw error;
}
