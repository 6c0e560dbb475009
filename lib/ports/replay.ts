import type { AgentRunSummary } from "@/lib/review/agent-run";
import type { Filing } from "@/lib/review/finding";
import type { ReplayCase } from "@/lib/review/replay/case";
import type { Patch, SetUp } from "@/lib/review/replay/patch";
import type { ReplayResult } from "@/lib/review/replay/result";
import type { Checkout } from "./checkout";
import type { Message } from "./model";
import type { OpenSandbox, SandboxRun } from "./sandbox";
import type { ArtifactStore } from "./store";

export interface CommandRecord extends Pick<SandboxRun, "exitCode" | "limit" | "output" | "durationMs"> {
  /** Where it ran, such as `head`. */
  label: string;
  commit: string;
  command: string;
  /** The test that was laid over the tree. */
  files: Record<string, string>;
}

export interface AgentTrace extends AgentRunSummary {
  kind: "agent";
  messages: Message[];
  /** What it filed that people dismissed as wrong. */
  wrong: Filing[];
  /** The change that it read; null if it read none. */
  checkout: (() => Promise<Checkout>) | null;
}

export interface CommandTrace extends CommandRecord {
  kind: "command";
  id: string;
  /** Its pull request as it is now. */
  checkout(): Promise<Checkout>;
}

export type Trace = AgentTrace | CommandTrace;

/** One run of one case. Its files are its own: no other replay can write or cite them. */
export interface ReplaySession extends ArtifactStore {
  id: string;
  frozen: ReplayCase;
  sandbox: OpenSandbox;
  /** Throws `not_found` for a trace that this workspace does not have. */
  trace(ref: string): Promise<Trace>;
  /** Gives its trace reference. */
  recordCommand(record: CommandRecord): Promise<string>;
  end(result: ReplayResult): Promise<void>;
}

export interface Experiment {
  frozen: ReplayCase;
  today: SetUp;
  patch: Patch | null;
  /** What was tried on this case in the run before, and how that ended. */
  earlier: { patch: Patch; result: ReplayResult } | null;
}

/** What the `evolution` pipeline's steps work with. */
export interface Lab {
  /** Takes up a case that an earlier run left as `next_run`, if there is one. */
  resumeSeeded(): Promise<void>;
  /** The latest trace that went wrong and has no case yet. */
  nextFailure(): Promise<AgentTrace | null>;
  trace: ReplaySession["trace"];
  takeUp(written: ReplayCase): Promise<void>;
  /** Null while this run has no case. */
  experiment(): Promise<Experiment | null>;
  savePatch(patch: Patch): Promise<void>;
  openReplay(): Promise<ReplaySession>;
}
