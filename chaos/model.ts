import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { withConnection } from "@/lib/db/connect";
import { readAgentTurn, type AgentTurn } from "@/lib/sample/agent-turn";
import type { ScriptedAnswer, ScriptedReply, ScriptedRequest } from "@/lib/sample/model/script";
import { addFinding, finish, WRONG_KEY } from "@/lib/sample/testing/panel-script";
import type { ModelCall } from "./evidence";
import { hasFindings, reasonOf, titleOf, type FaultKind, type PlannedReview } from "./plan";
import type { Progress } from "./progress";

/** The product would wait for as long as an agent may take, 20 minutes. A proxy gives up sooner, as this does. */
const HANG_MS = 10_000;

const FAULTS: Record<FaultKind<"model">, () => ScriptedReply | Promise<ScriptedReply>> = {
  "model hang": () => sleep(HANG_MS, { cut: true }),
  "model 429": () => ({ error: { status: 429, body: "Slow down", headers: { "retry-after": "1" } } }),
  "model 5xx": () => ({ error: { status: 503, body: "Service Unavailable" } }),
  "model cut": () => ({ cut: true }),
};

/** A reply's mark: its review, and the place of its request in that review's log. */
const MARKS = /Reply \d+\.\d+/g;

/** The model's side of one review: it plays the story, strikes once, and logs each request. */
export class ModelPart {
  readonly finished = new Set<string>();
  /** Each request awaits this before it is answered. */
  onRequest: (task: string, turn: string) => Promise<void> | void = () => {};
  private attempt = 1;
  private readonly turns: string[] = [];
  private readonly echoed = new Set<string>();
  private fault: FaultKind<"model"> | undefined;

  constructor(
    private readonly plan: PlannedReview,
    private readonly progress: Progress,
  ) {
    this.fault = plan.faults.model;
  }

  get isOwedRetry(): boolean {
    return this.plan.story === "retried" && this.attempt === 1;
  }

  /** Call it before Retry is pressed, which begins new conversations. */
  mend(): void {
    this.attempt = 2;
  }

  async answer(request: ScriptedRequest): Promise<ScriptedReply> {
    const asked = readAgentTurn(request);
    const { task, role, turn, findings } = asked;
    const given = task === "cross_check" ? findings.map(({ title }) => title).sort() : [];
    const mark = this.markOf(this.turns.length);
    const name = [`attempt ${this.attempt}`, task, role, ...given, `turn ${turn}`].filter(Boolean).join(", ");
    this.turns.push(name);
    for (const { text } of request.messages) for (const echo of text.match(MARKS) ?? []) this.echoed.add(echo);
    this.progress.moved();
    await this.onRequest(task, name);

    if (task === "review" && role === this.plan.role && turn === this.plan.turn) {
      if (this.plan.story === "doomed" || this.isOwedRetry) return WRONG_KEY;
      const { fault } = this;
      this.fault = undefined;
      if (fault) this.progress.struck(fault);
      if (fault) return FAULTS[fault]();
    }
    if (task === "review" && turn > 1) this.finished.add(role);
    return { text: mark, calls: this.callsFor(asked) };
  }

  calls(stored: Set<string>): ModelCall[] {
    return this.turns.map((turn, index) => {
      const mark = this.markOf(index);
      return { turn, recorded: stored.has(mark) || this.echoed.has(mark) };
    });
  }

  private markOf(index: number): string {
    return `Reply ${this.plan.number}.${index}`;
  }

  private callsFor({ task, role, turn, findings }: AgentTurn): ScriptedAnswer["calls"] {
    const { number } = this.plan;
    const path = `change-${number}.js`;
    if (task === "cross_check") {
      const opinions = findings.map(({ id }) => ({ node_id: id, reason: reasonOf(role) }));
      return [...opinions.map((opinion) => ({ name: "confirm_review_node", arguments: opinion })), finish()];
    }
    if (task !== "review" || turn > 1) return [finish()];
    if (!hasFindings(this.plan)) return [{ name: "read_file", arguments: { path } }];
    return [addFinding(titleOf(role, number), { file_path: path, original_code: `${role}();` })];
  }
}

export function reviewAskedAbout({ messages }: ScriptedRequest): number {
  return Number(/change-(\d+)\.js/.exec(messages.map(({ text }) => text).join())?.[1]);
}

/** The marks of the replies that Postgres holds. */
export async function storedMarks(databaseUrl: string): Promise<Set<string>> {
  const { rows } = await withConnection(databaseUrl, (client) =>
    client.query<{ bytes: Buffer }>(`SELECT bytes FROM "Blob" WHERE hash IN (SELECT "blobHash" FROM "Message")`),
  );
  return new Set(rows.flatMap(({ bytes }) => gunzipSync(bytes).toString().match(MARKS) ?? []));
}
