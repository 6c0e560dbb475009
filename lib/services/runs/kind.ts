import type { Transaction } from "@/lib/db/client";
import type { WorkspaceQueue } from "@/lib/db/enqueue-workflow";
import type { Prisma, Run, RunKind as KindName } from "@/lib/db/generated/client";
import type { RunScope } from "@/lib/db/store/run-scope";
import type { RunSettings } from "@/lib/review/run-settings";
import type { EventType } from "@/lib/services/audit/describe-event";
import type { Caller, Permission } from "@/lib/services/use-case";

export interface RunEvent {
  type: EventType;
  subjectId: string;
  data?: Prisma.InputJsonObject;
}

export interface Retry {
  caller: Caller;
  /** What of the run is to be done again, for a kind whose runs have parts. */
  part?: string;
}

/** How the runs of one kind are started, stopped and retried. Each function is called under `lockRun`. */
export interface RunKind {
  name: KindName;
  queue: WorkspaceQueue;
  /** What it takes to cancel or retry one. */
  permission: Permission;
  /** For the audit trail. */
  event(tx: Transaction, run: Run, act: "cancelled" | "retried"): Promise<RunEvent>;
  /**
   * For a run that is not under way: throws an `AppError` unless it may be retried, and clears what the next attempt
   * makes anew. It may give settings for that attempt.
   */
  beforeRetry(tx: Transaction, run: Run, retry: Retry): Promise<Partial<RunSettings> | void>;
  /** Brings its own rows in line with a run that has just failed or been cancelled. */
  onStop?(tx: Transaction, runId: string, problem: string): Promise<void>;
}

/** One attempt at a run, as the worker that does it sees it. */
export interface Attempt {
  scope: RunScope;
  /** As it was when the attempt began, or was taken up again. */
  run: Run;
  settings: RunSettings;
  /** Aborts once the attempt is no longer the current one. */
  signal: AbortSignal;
}

/** Apart from `RunKind`, since a run's work starts and stops other runs, whose kinds it must be able to import. */
export interface RunWork {
  /**
   * Takes the run to its end, or to where it waits for a person. After a crash it is called again, and carries on from
   * what it had stored. What it throws fails the run.
   */
  work(attempt: Attempt): Promise<void>;
  /** What follows from the run's end. It too may be called again, and is called however the run ended. */
  followUp?(attempt: Attempt): Promise<void>;
}

export type RunKinds = Record<KindName, RunKind & RunWork>;
