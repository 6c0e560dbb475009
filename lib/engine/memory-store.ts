import { randomUUID } from "node:crypto";
import type { Lint } from "@/lib/checks/sarif/lint-findings";
import type { Message } from "@/lib/ports/model";
import type { AgentRunRecord, CarriedFiling, NewAgentRun, StepEnd, Store, TranscriptUpdate } from "@/lib/ports/store";
import type { AgentOutcome } from "@/lib/review/agent-run";
import { assess, type Assessment } from "@/lib/review/assess";
import type { CheckReport } from "@/lib/review/axes/check-report";
import type { Merge } from "@/lib/review/duplicates";
import type { Author, Filing, Ledger, Opinion, Past } from "@/lib/review/finding";
import { withEnlisted, type Enlisted, type PassPlan } from "@/lib/review/plan";
import type { Proof } from "@/lib/review/replay/proof";
import type { FixCheck } from "@/lib/review/rereview/fix-check";
import { sumUsage } from "@/lib/review/usage";

export type ProgressEvent =
  | { type: "plan_made"; plan: PassPlan }
  | { type: "agent_waiting"; agent: string; activity: string }
  | { type: "agent_ended"; run: AgentRunRecord }
  | { type: "finding_filed"; filing: Filing };

export interface MemoryHooks {
  onProgress?(event: ProgressEvent): void;
  onArtifact?(name: string, bytes: Uint8Array): Promise<void>;
}

const NEW_FILING = { mergedInto: null, state: "open", edit: null, past: null } as const;

const SANDBOX: Author = { id: "tool:sandbox", kind: "tool", name: "sandbox" };

function agentAuthor(agent: string): Author {
  return { id: agent, kind: "agent", name: agent };
}

/** The store of a review that runs in one process. */
export class MemoryStore implements Store {
  readonly runId = randomUUID();
  attempt = 1;
  readonly steps = new Map<string, StepEnd>();
  readonly reports = new Map<string, CheckReport>();
  walkthrough: string | null = null;

  private savedPlan: PassPlan | null = null;
  private readonly runs = new Map<string, AgentRunRecord>();
  /** Only of agents that still run: a large review would otherwise hold every prompt. */
  private readonly transcripts = new Map<string, Message[]>();
  private readonly shownWaits = new Set<string>();
  private readonly filings = new Map<string, Filing>();
  private readonly artifacts = new Map<string, Uint8Array>();
  private readonly opinions = new Map<string, Opinion>();

  private earlier = new Map<string, Filing>();

  constructor(private readonly hooks: MemoryHooks = {}) {}

  /**
   * Takes what an earlier pass said, and gives the filings that are to be carried over. Call it after `addLint`: a
   * linter's finding lasts only while its log has it.
   */
  buildOn({ filings, opinions }: Pick<Ledger, "filings" | "opinions">): Filing[] {
    const gone = new Map(
      filings.filter(({ id, author }) => author.kind === "tool" && !this.filings.has(id)).map((it) => [it.id, it]),
    );
    const kept = filings
      .filter(({ id }) => !gone.has(id))
      .map((filing) => {
        const root = gone.get(filing.mergedInto ?? "");
        return root ? { ...filing, mergedInto: null, state: root.state } : filing;
      });
    this.earlier = new Map(kept.map((filing) => [filing.id, filing]));
    for (const [index, opinion] of opinions.entries())
      if (this.earlier.has(opinion.filingId)) this.opinions.set(`earlier-${index}`, opinion);
    return kept;
  }

  async startStep(node: string): Promise<"started" | "done"> {
    if (this.steps.get(node)?.status === "finished") return "done";
    return "started";
  }

  async endStep(node: string, end: StepEnd): Promise<void> {
    this.steps.set(node, end);
  }

  async openPass(plan: PassPlan, carried: CarriedFiling[] = []): Promise<void> {
    for (const { id, path, lines, originalCode, suggestedCode, past, reopens } of carried) {
      const filing = this.earlier.get(id);
      if (!filing) continue;
      const state = reopens && filing.state === "resolved" ? "open" : filing.state;
      this.filings.set(id, { ...filing, path, lines, originalCode, suggestedCode, past, state });
    }
    this.savedPlan = plan;
    this.hooks.onProgress?.({ type: "plan_made", plan });
  }

  async plan(): Promise<PassPlan> {
    if (!this.savedPlan) throw new Error("The pass has not been opened.");
    return this.savedPlan;
  }

  async saveCheckReport(report: CheckReport): Promise<void> {
    this.reports.set(report.axis, report);
  }

  async saveArtifact(name: string, bytes: Uint8Array): Promise<void> {
    this.artifacts.set(name, bytes);
    await this.hooks.onArtifact?.(name, bytes);
  }

  async loadArtifact(name: string): Promise<Uint8Array | null> {
    return this.artifacts.get(name) ?? null;
  }

  async stepEnds(): Promise<Record<string, StepEnd>> {
    return Object.fromEntries([...this.steps].filter(([, { status }]) => status === "finished"));
  }

  async enlist(reviewer: Enlisted): Promise<void> {
    this.savedPlan = withEnlisted(await this.plan(), reviewer);
  }

  async assessment(decisions: Ledger["decisions"] = []): Promise<Assessment> {
    const plan = await this.plan();
    const agentRuns = await this.agentRuns();
    const ledger = await this.ledger();
    return assess({ plan, agentRuns, ledger: { ...ledger, decisions }, reports: [...this.reports.values()] });
  }

  async addLint({ findings, report }: Lint): Promise<void> {
    for (const { key: id, tool, ...statement } of findings) {
      const author: Author = { id: `tool:${tool}`, kind: "tool", name: tool };
      this.filings.set(id, { ...NEW_FILING, ...statement, id, author, fold: null });
    }
    await this.saveCheckReport(report);
  }

  async saveWalkthrough(walkthrough: string): Promise<void> {
    this.walkthrough = walkthrough;
  }

  /** The caller assesses what this store holds; there is no copy of the verdict to keep. */
  async finalize(): Promise<void> {}

  async openAgentRun(run: NewAgentRun): ReturnType<Store["openAgentRun"]> {
    const record = this.runs.get(run.id) ?? {
      ...run,
      attempt: this.attempt,
      outcome: null,
      turns: 0,
      usage: sumUsage([]),
    };
    this.runs.set(run.id, record);
    return { outcome: record.outcome, usage: record.usage, messages: [...(this.transcripts.get(run.id) ?? [])] };
  }

  async appendMessages(agentRunId: string, { messages, usage }: TranscriptUpdate): Promise<void> {
    this.transcripts.set(agentRunId, [...(this.transcripts.get(agentRunId) ?? []), ...messages]);
    const run = this.runs.get(agentRunId);
    if (run && usage) this.runs.set(agentRunId, { ...run, turns: run.turns + 1, usage: sumUsage([run.usage, usage]) });
  }

  /** A log cannot take a line back, so each agent says once what it waits for. */
  async showActivity(agentRunId: string, activity: string | null): Promise<void> {
    const run = this.runs.get(agentRunId);
    const wait = `${agentRunId} ${activity}`;
    if (!run || activity === null || this.shownWaits.has(wait)) return;
    this.shownWaits.add(wait);
    this.hooks.onProgress?.({ type: "agent_waiting", agent: run.agent, activity });
  }

  async closeAgentRun(agentRunId: string, outcome: AgentOutcome): Promise<void> {
    const run = this.runs.get(agentRunId);
    if (!run) return;
    this.runs.set(agentRunId, { ...run, outcome });
    this.transcripts.delete(agentRunId);
    this.hooks.onProgress?.({ type: "agent_ended", run: { ...run, outcome } });
  }

  async agentRuns(): Promise<AgentRunRecord[]> {
    return [...this.runs.values()];
  }

  async ledger(): Promise<Ledger> {
    return { filings: [...this.filings.values()], opinions: [...this.opinions.values()], rulings: [], decisions: [] };
  }

  async filingsBy(agent: string, path: string | null): Promise<Filing[]> {
    return [...this.filings.values()].filter((filing) => filing.author.id === agent && filing.path === path);
  }

  async saveFiling({ agent, model, ...statement }: Parameters<Store["saveFiling"]>[0]): Promise<void> {
    const earlier = this.filings.get(statement.id);
    const filing: Filing = {
      ...NEW_FILING,
      ...earlier,
      ...statement,
      author: agentAuthor(agent),
    };
    this.filings.set(filing.id, filing);
    if (!earlier) this.hooks.onProgress?.({ type: "finding_filed", filing });
  }

  /** Nothing is merged or checked while the reviewers are at work. */
  async withdrawFiling(id: string): Promise<void> {
    if (!this.filings.get(id)?.raisedIn && !this.earlier.has(id)) this.filings.delete(id);
  }

  async addOpinion({ id, agent, ...opinion }: Parameters<Store["addOpinion"]>[0]): Promise<void> {
    this.opinions.set(id, { ...opinion, author: agentAuthor(agent) });
  }

  async saveRanking(ranks: Parameters<Store["saveRanking"]>[0]): Promise<void> {
    const rankOf = new Map(ranks.map(({ id, ...rank }) => [id, rank]));
    for (const [id, filing] of this.filings) this.filings.set(id, { ...filing, leadRank: rankOf.get(id) });
  }

  /** Nobody edits or rules here, so a finding that came back worse has no rating to lose. */
  async markFoundAgain(findingId: string): Promise<void> {
    const { past, state } = this.filings.get(findingId) ?? {};
    if (!past) return;
    const foundAgain = state !== "open" || past.foundAgain === "reopened" ? "reopened" : "still_open";
    const check = past.check?.result.status === "closed" ? null : past.check;
    this.change(findingId, { state: "open" });
    this.updatePast(findingId, { foundAgain, codeChanged: false, check });
  }

  async saveCheck(findingId: string, check: FixCheck): Promise<void> {
    const { past, state } = this.filings.get(findingId) ?? {};
    const { status } = check.result;
    if (!past || state !== "open" || (status === "closed" && past.foundAgain !== "no")) return;
    this.updatePast(findingId, { check, ...(status === "next_run" && { codeChanged: false }) });
    if (status === "closed") this.change(findingId, { state: "resolved" });
  }

  /** A test that reproduces a finding confirms it. */
  saveProof(filingId: string, proof: Proof): void {
    this.change(filingId, { proof });
    if (proof.label === "reproduced")
      this.opinions.set(proof.replayId, { filingId, author: SANDBOX, stance: "confirm", reason: proof.reason });
  }

  async merge(merges: Merge[]): Promise<void> {
    for (const { filingId, into } of merges) this.change(filingId, { mergedInto: into });
  }

  private change(id: string, fields: Partial<Filing>): void {
    const filing = this.filings.get(id);
    if (filing) this.filings.set(id, { ...filing, ...fields });
  }

  private updatePast(findingId: string, fields: Partial<Past>): void {
    for (const { id, mergedInto, past } of this.filings.values())
      if (past && (mergedInto ?? id) === findingId) this.change(id, { past: { ...past, ...fields } });
  }
}
