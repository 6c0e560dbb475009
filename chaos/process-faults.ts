import type pg from "pg";
import { childrenOf, type Cluster, type Member } from "@/e2e/support/cluster";
import { withConnection } from "@/lib/db/connect";
import { isAlive } from "@/lib/worker/life";
import type { FaultKind } from "./plan";
import type { Progress } from "./progress";

/** What the pass's worker awaits when a fault strikes. */
export interface Awaiting {
  /** Called once it has struck, so that a frozen worker wakes with an answer in hand. */
  answer(): void;
  /** Whether the next worker has come to where the frozen one's answer would do harm. */
  readonly heirIsReady: boolean;
}

/** Gives false if there is no such process. */
function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

function workerIdOf({ output }: Member): string {
  return [...output.matchAll(/"worker":"([\w-]+)"/g)].at(-1)?.[1] ?? "";
}

/** Kills and freezes the cluster's processes. Their own commands start the web server and the workers again. */
export class ProcessFaults {
  constructor(
    private readonly cluster: Cluster,
    private readonly progress: Progress,
  ) {}

  async strike(kind: FaultKind<"process">, passId: () => Promise<string>, awaiting: Awaiting): Promise<void> {
    if (kind === "kill Postgres") return this.killPostgres(awaiting);
    const victim = kind === "kill web" ? this.cluster.web : await this.workerOf(await passId());
    const pid = await this.progress.until("a process to strike", async () => victim.pid);
    if (signal(pid, kind === "freeze worker" ? "SIGSTOP" : "SIGKILL")) this.progress.struck(kind);
    awaiting.answer();
    if (kind === "freeze worker") await this.wakeAfterTakeover(workerIdOf(victim), pid, awaiting);
  }

  private async killPostgres(awaiting: Awaiting): Promise<void> {
    const { postgresPid } = this.cluster;
    // Stopped first, so that it starts no backend meanwhile.
    process.kill(postgresPid, "SIGSTOP");
    for (const pid of [...childrenOf(postgresPid), postgresPid]) signal(pid, "SIGKILL");
    this.progress.struck("kill Postgres");
    awaiting.answer();
    await this.progress.until("Postgres to start again", async () => {
      await this.cluster.startPostgres();
      return this.ask((client) => client.query("SELECT"));
    });
  }

  private async wakeAfterTakeover(workerId: string, pid: number, awaiting: Awaiting): Promise<void> {
    const isTakenOver = async (client: pg.Client): Promise<boolean> => {
      const { rowCount } = await client.query(
        "SELECT FROM dbos.workflow_status WHERE executor_id = $1 AND status IN ('PENDING', 'ENQUEUED')",
        [workerId],
      );
      return rowCount === 0 && !(await isAlive(client, workerId));
    };
    try {
      await this.progress.until(
        "another worker to take over from the frozen one",
        async () => awaiting.heirIsReady && this.ask(isTakenOver),
        300,
      );
    } finally {
      signal(pid, "SIGCONT");
    }
    await this.progress.until("the woken worker to exit", async () => !signal(pid, 0));
  }

  /** The one that last took up the pass's review or publication. */
  private workerOf(passId: string): Promise<Member> {
    return this.progress.until("a worker to strike", async () => {
      const { rows } = await this.ask((client) =>
        client.query<{ id: string }>(
          `SELECT executor_id AS id FROM dbos.workflow_status
           WHERE workflow_uuid LIKE (SELECT 'run-' || "runId" || '-%' FROM "Pass" WHERE id = $1)
              OR workflow_uuid IN (SELECT 'publish-' || id FROM "Publication" WHERE "passId" = $1)
           ORDER BY created_at DESC LIMIT 1`,
          [passId],
        ),
      );
      return this.cluster.workers.find(({ output }) => output.includes(`"worker":"${rows[0]?.id}"`));
    });
  }

  private ask<Result>(work: (client: pg.Client) => Promise<Result>): Promise<Result> {
    return withConnection(this.cluster.env.DATABASE_URL, work);
  }
}
