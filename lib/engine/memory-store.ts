import { randomUUID } from "node:crypto";
import type { Lint } from "@/lib/checks/sarif/lint-findings";
import type { Message } from "@/lib/ports/model";
import type { AgentRunRecord, NewAgentRun, StepEnd, Store, TranscriptUpdate } from "@/lib/ports/store";
import type { AgentOutcome } from "@/lib/review/agent-run";
import { assess, type Assessment } from "@/lib/review/assess";
import type { CheckReport } from "@/lib/review/axes/check-report";
import type { Merge } from "@/lib/review/duplicates";
import type { Author, Filing, Ledger, Opinion } from "@/lib/review/finding";
import { withEnlisted, type Enlisted, type PassPlan } from "@/lib/review/plan";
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

function agentAuthor(agent: string): Author {
  return { id: agent, kind: "agent", name: agent };
}

/** The store of a review that runs in one process and outlives nothing. */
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

  constructor(private readonly hooks: MemoryHooks = {}) {}

  async startStep(node: string): Promise<"started" | "done"> {
    if (this.steps.get(node)?.status === "finished") return "done";
    return "started";
  }

  async endStep(node: string, end: StepEnd): Promise<void> {
    this.steps.set(node, end);
  }

  async openPass(plan: PassPlan): Promise<void> {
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
    if (!this.filings.get(id)?.raisedIn) this.filings.delete(id);
  }

  async addOpinion({ id, agent, ...opinion }: Parameters<Store["addOpinion"]>[0]): Promise<void> {
    this.opinions.set(id, { ...opinion, author: agentAuthor(agent) });
  }

  async saveRanking(ranks: Parameters<Store["saveRanking"]>[0]): Promise<void> {
    const rankOf = new Map(ranks.map(({ id, ...rank }) => [id, rank]));
    for (const [id, filing] of this.filings) this.filings.set(id, { ...filing, leadRank: rankOf.get(id) });
  }

  /** A review in memory builds on no earlier pass, so it has no earlier finding to meet again or to check. */
  async markFoundAgain(): Promise<void> {}

  async saveCheck(): Promise<void> {}

  async merge(merges: Merge[]): Promise<void> {
    for (const { filingId, into } of merges) {
      const filing = this.filings.get(filingId);
      if (filing) this.filings.set(filingId, { ...filing, mergedInto: into });
    }
  }
}
