import { stripVTControlCharacters } from "node:util";
import { clipMiddle } from "@/lib/agents/prompts/clip";
import type { Checkout } from "@/lib/ports/checkout";
import type { Edits } from "@/lib/ports/host-writer";
import type { CommandRecord, ReplaySession } from "@/lib/ports/replay";
import { outcomeOf, PLACE_WORDS, type ProofTest, type TestRun } from "@/lib/review/replay/proof";

const SPOILED = "}{ no language can load this\n";
const MAX_KEPT_CHARACTERS = 60_000;

export interface Rig {
  session: Omit<ReplaySession, "trace" | "end">;
  checkout: Checkout;
  signal: AbortSignal;
  /** What a person who watches is told. Without it, each run is named as a step of a proof. */
  stage?: string;
}

export interface RecordedRun extends TestRun {
  record: CommandRecord | null;
}

export async function runCommand(
  { session, checkout, signal, stage: named }: Rig,
  job: Pick<CommandRecord, "label" | "command" | "files">,
  fix: Edits = {},
  maxCharacters: number = MAX_KEPT_CHARACTERS,
): Promise<CommandRecord> {
  const at = job.label === "base" ? "base" : "head";
  const sandbox = await session.sandbox();
  const { setup, runnable } = await sandbox.commands(checkout);
  const place = Object.entries(PLACE_WORDS).find(([label]) => label === job.label)?.[1];
  const stage = named ?? (place && `Running the test ${place.toLowerCase()}`);
  const { exitCode, limit, durationMs, output } = await sandbox.run(
    { checkout, at, setup, stage, command: runnable(job.command), files: { ...fix, ...job.files } },
    signal,
  );
  return {
    ...job,
    exitCode,
    limit,
    durationMs,
    commit: at === "base" ? checkout.commits.mergeBaseSha : checkout.commits.headSha,
    output: clipMiddle(stripVTControlCharacters(output), maxCharacters),
  };
}

export async function runTest(rig: Rig, test: ProofTest, at: TestRun["at"], fix?: Edits): Promise<RecordedRun> {
  const files = { [test.path]: at === "spoiled" ? SPOILED : test.content };
  const record = await runCommand(rig, { label: at, command: test.command, files }, fix);
  return { at, record, outcome: outcomeOf(record, test) };
}

/** The run at the head comes first. A pass counts only once the command is seen to read the test's file. */
export async function runAtHead(rig: Rig, test: ProofTest): Promise<[RecordedRun, ...RecordedRun[]]> {
  const head = await runTest(rig, test, "head");
  return head.outcome === "passed" ? [head, await runTest(rig, test, "spoiled")] : [head];
}

/** Makes each run a trace, and gives them as `replay-results.json` lists them. */
export async function recordRuns(session: Rig["session"], runs: RecordedRun[]): Promise<object[]> {
  const results: object[] = [];
  for (const { record, ...run } of runs)
    results.push({ ...run, ...record, trace: record && (await session.recordCommand(record)) });
  return results;
}
