import { db } from "@/lib/db/client";
import type { AgentTurn } from "@/lib/sample/agent-turn";
import type { FileMap } from "@/lib/sample/github";
import { commentEvent, signed, type WebhookEvent } from "@/lib/sample/github/testing/deliveries";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { keepThreadsCurrent } from "@/lib/services/publishing/keep-threads";
import { advanceNote } from "@/lib/services/publishing/notes";
import { advancePublication } from "@/lib/services/publishing/outbox";
import { BLOCKER } from "@/lib/services/publishing/testing/publish-harness";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { handleEvent } from "../handle-event";
import { pollDueRepositories } from "../poll";
import { receiveWebhook } from "../receive-webhook";
import { syncChecks } from "../sync-checks";

const SECRET = "a-secret-of-some-length";
const PERMISSIONS = { pull_requests: "write", checks: "write", issues: "read" } as const;

/** The review harness, connected as the App `helper` with its bot on, and the worker's part under the test's control. */
export async function startBotHarness({
  calls = [BLOCKER] as ReturnType<typeof addFinding>[],
  answer = "Because.",
  contents = "read" as "read" | "write",
  /** The arguments of `weigh_reply`. */
  weigh = (_turn: AgentTurn): object => ({ stance: "no_answer" }),
  /** What the agents of other tasks say. */
  answers = {} as Parameters<typeof panelScript>[0],
  base = undefined as FileMap | undefined,
} = {}) {
  const script = panelScript({
    ...answers,
    review: () => ({ calls: [...calls, finish()] }),
    answer: (turn) => ({
      calls: [turn.prompt.includes('of="reply"') ? { name: "weigh_reply", arguments: weigh(turn) } : finish(answer)],
    }),
  });
  const harness = await startReviewHarness({ script, base });
  const { standIn, repo, pull, caller, pullRequestId } = harness;
  const { workspaceId } = caller;
  // The bots of earlier tests would be polled too.
  await db().bot.deleteMany();
  const { appId, privateKey } = await standIn.addApp({ slug: "helper", permissions: { ...PERMISSIONS, contents } });
  await invoke(caller, "saveGitHubConnection", { address: standIn.url, kind: "app", appId, secret: privateKey });
  await invoke(caller, "switchBot", { part: "bot", on: true });
  await invoke(caller, "setWebhookSecret", { secret: SECRET });
  await repo.setRole("maintainer", "maintain");

  async function deliver(event: WebhookEvent, deliveryId?: string) {
    const request = new Request("http://127.0.0.1/", await signed(event, SECRET, deliveryId));
    return (await receiveWebhook(workspaceId, request)).status;
  }

  /** Takes a few steps of each unsent write without sleeping, and gives the waits that were asked for. */
  async function send() {
    const waits: number[] = [];
    for (const { id } of await db().note.findMany({
      where: { ended: false, pullRequest: { repository: { workspaceId } } },
    })) {
      waits.push((await advanceNote(id)) ?? 0, (await advanceNote(id)) ?? 0);
    }
    return waits;
  }

  /** The same for each unhandled event, those that handling stores included. */
  async function handle() {
    const waits = new Map<string, number | null>();
    for (;;) {
      const where = { workspaceId, handledAt: null, id: { notIn: [...waits.keys()] } };
      const event = await db().botEvent.findFirst({ where, orderBy: { createdAt: "asc" } });
      if (!event) return [...waits.values()];
      waits.set(event.id, await handleEvent(event.id));
    }
  }

  async function settle() {
    await handle();
    await send();
  }

  return {
    ...harness,
    deliver,
    handle,
    send,
    settle,
    async poll() {
      await invoke(caller, "pollNow", {});
      await pollDueRepositories();
    },
    /** Comments, delivers it by webhook, and lets the bot act. */
    async say(body: string, { author = "maintainer", replyTo }: { author?: string; replyTo?: number } = {}) {
      const comment = await pull.comment({ author, body, replyTo });
      await deliver(commentEvent(pull.ref, comment));
      await settle();
      return comment;
    },
    async publish(passId: string) {
      const { fingerprint } = await invoke(caller, "previewPublication", { passId });
      const result = await invoke(caller, "publishReview", { passId, fingerprint });
      while ("publicationId" in result && (await advancePublication(result.publicationId)) !== null);
    },
    /** Brings the check runs up to date, and gives them. */
    async checks() {
      do await syncChecks();
      while ((await send()).length > 0);
      return (await pull.checkRuns()).map(({ conclusion, title }) => `${conclusion}: ${title}`);
    },
    /** Lets the policy act on all that is due, without waiting for an undo. */
    async upkeep() {
      do await keepThreadsCurrent(new Date(Date.now() + 60_000));
      while ((await send()).length > 0);
    },
    replies: async () => (await pull.issueComments()).filter((it) => it.author === "helper[bot]").map((it) => it.body),
    passes: () => db().pass.findMany({ where: { space: { pullRequestId } }, include: { run: true } }),
    view: () => invoke(caller, "getBot", {}),
  };
}
