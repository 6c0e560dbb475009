import type { AgentOutcome, AgentRunSummary, Assignment } from "@/lib/review/agent-run";
import type { Assessment } from "@/lib/review/assess";
import type { CheckReport } from "@/lib/review/axes/check-report";
import type { Merge } from "@/lib/review/duplicates";
import type { Claim, Filing, LeadRank, Ledger, Opinion, Past, Place } from "@/lib/review/finding";
import type { Enlisted, PassPlan } from "@/lib/review/plan";
import type { FixCheck } from "@/lib/review/rereview/fix-check";
import type { Message, Usage } from "./model";

export interface NewAgentRun {
  id: string;
  node: string;
  agent: string;
  assignment: Assignment;
  model: string;
}

export interface AgentRunRecord extends AgentRunSummary {
  attempt: number;
  model: string;
  usage: Usage;
}

export interface TranscriptUpdate {
  /** The position of the first new message. Writing a position twice is an error: two workers are running one agent. */
  from: number;
  messages: Message[];
  /** Given with a model's reply, which counts as a turn. */
  usage?: Usage;
  activity?: string;
}

/** Where agents keep their conversations. What is stored here is never asked of a model again. */
export interface TranscriptStore {
  readonly runId: string;
  /** Counts from 1; each retry is a new attempt. */
  readonly attempt: number;
  /** Creates the run, or gives what an earlier try recorded. */
  openAgentRun(run: NewAgentRun): Promise<{ outcome: AgentOutcome | null; messages: Message[]; usage: Usage }>;
  appendMessages(agentRunId: string, update: TranscriptUpdate): Promise<void>;
  /** What the live view says of it, until its next reply. */
  showActivity(agentRunId: string, activity: string | null): Promise<void>;
  closeAgentRun(agentRunId: string, outcome: AgentOutcome): Promise<void>;
  /** Of every attempt, oldest first. */
  agentRuns(): Promise<AgentRunRecord[]>;
}

/** Every write is idempotent by its id. */
export interface FindingStore {
  /** Filings are oldest first. */
  ledger(): Promise<Ledger>;
  filingsBy(agent: string, path: string | null): Promise<Filing[]>;
  saveFiling(
    filing: Claim & Place & Pick<Filing, "id" | "fold" | "trail" | "raisedIn"> & { agent: string; model: string },
  ): Promise<void>;
  /** Removes a filing of this pass, unless it was merged, names a post, or somebody has acted on it. */
  withdrawFiling(id: string): Promise<void>;
  addOpinion(opinion: Omit<Opinion, "author"> & { id: string; agent: string }): Promise<void>;
  /** Replaces the ranks of all filings of the pass. */
  saveRanking(ranks: (LeadRank & { id: string })[]): Promise<void>;
  /** Leaves apart any set in which a person has closed a finding meanwhile. */
  merge(merges: Merge[]): Promise<void>;
  /**
   * A reviewer met this earlier finding again, so no check of this pass may resolve it. When it came back `worse`, the
   * rating that a person gave it, by edit or by ruling, was about something milder and ends.
   */
  markFoundAgain(findingId: string, how: { worse: boolean }): Promise<void>;
  /** `closed` resolves the finding, unless a reviewer found it again or a person has closed it. */
  saveCheck(findingId: string, check: FixCheck): Promise<void>;
}

/** An earlier filing's place in a new pass. */
export interface CarriedFiling extends Place {
  id: string;
  past: Past;
  /** A check closed it on evidence that has changed, so it is open until another closes it. */
  reopens: boolean;
  /** Otherwise a replacement that a person wrote for its lines no longer fits. */
  sameCode: boolean;
}

export interface StepEnd {
  status: "finished" | "failed" | "skipped";
  /** The cause of a failure, or something that a person should know. */
  note?: string | null;
  /** One word, which a later step's `when` can ask for. */
  output?: string | null;
  /** What it said or sent, in Markdown. */
  text?: string | null;
}

/** Files that are kept with a run. */
export interface ArtifactStore {
  /** Saving a name again replaces it. */
  saveArtifact(name: string, bytes: Uint8Array): Promise<void>;
  loadArtifact(name: string): Promise<Uint8Array | null>;
}

/** The state of one attempt at one run. */
export interface RunStore extends TranscriptStore, ArtifactStore {
  /** `done` when an earlier try finished the step; `stopped` when the run was cancelled or retried since. */
  startStep(node: string): Promise<"started" | "done" | "stopped">;
  /** A failed step fails the run, and its pass if that has no verdict yet. */
  endStep(node: string, end: StepEnd): Promise<void>;
  /** By id, of the steps that ran and finished. */
  stepEnds(): Promise<Record<string, StepEnd>>;
}

/** The same with the run's pass. */
export interface Store extends RunStore, FindingStore {
  /** Stores the plan and the filings that are brought over, both or neither. */
  openPass(plan: PassPlan, carried: CarriedFiling[]): Promise<void>;
  plan(): Promise<PassPlan>;
  /** From now on, coverage waits for this reviewer too. */
  enlist(reviewer: Enlisted): Promise<void>;
  /** Replaces the axis's earlier report. */
  saveCheckReport(report: CheckReport): Promise<void>;
  saveWalkthrough(walkthrough: string): Promise<void>;
  /** Gives the pass its verdict, hands it to a person, and finishes the step that does so. */
  finalize(node: string): Promise<void>;
  assessment(): Promise<Assessment>;
}
