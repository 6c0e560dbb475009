import { expect, type Page } from "@playwright/test";
import type { Bench } from "@/bench/bench";
import { MODEL_NAME } from "@/bench/panel-model";
import { createSignInLink } from "@/lib/auth/sign-in-link";
import { db } from "@/lib/db/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { REVIEWING } from "@/lib/db/pass-status";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import type { Level } from "@/lib/review/levels";
import type { StandInGitHub, StandInPull } from "@/lib/sample/github";
import type { PullAddress } from "@/lib/services/pulls/find-pull";
import { invoke } from "@/lib/services/registry";
import type { Caller } from "@/lib/services/use-case";
import { signInClient, type ApiClient } from "./api-client";
import { startVisitor } from "./visitor";
import { startBrowser, startWebApp, type WebApp } from "./web-app";

const REVIEW_LIMIT_MS = 240_000;

export interface Workspace {
  gitHub: StandInGitHub;
  caller: Caller;
  /** Puts the pull request in the inbox. */
  add(pull: StandInPull): Promise<{ id: string; url: string }>;
  review(pullRequestId: string, level: Level): Promise<void>;
  /** Waits for the latest pass to end, and throws unless it read everything. */
  verdictOf(pullRequestId: string): Promise<void>;
  /** Signed in. */
  newPage(): Promise<Page>;
  newClient(): Promise<ApiClient>;
  newVisitor(pulls: PullAddress[]): ReturnType<typeof startVisitor>;
}

/** A new workspace in the running app, connected to the stand-in GitHub and to `model`. */
export async function openWorkspace(bench: Bench, model: { baseUrl: string }, app?: WebApp): Promise<Workspace> {
  const { url, gitHub } = app ?? (await startWebApp(bench));
  const { workspace, user, caller } = await seedWorkspace();
  const secret = await gitHub.addUser(workspace.slug);
  await invoke(caller, "saveGitHubConnection", { address: gitHub.apiUrl, kind: "token", secret });
  await invoke(caller, "saveModelConnection", { baseUrl: model.baseUrl, model: MODEL_NAME });

  return {
    gitHub,
    caller,
    verdictOf,
    async add(pull) {
      const { owner, name, number } = pull.ref;
      await invoke(caller, "addToInbox", { reference: pull.url });
      const where = { number, repository: { workspaceId: workspace.id, owner, name } };
      const { id } = await db().pullRequest.findFirstOrThrow({ where });
      return { id, url: `${url}/w/${workspace.slug}/pr/${owner}/${name}/${number}` };
    },
    async review(pullRequestId, level) {
      await invoke(caller, "startReview", { pullRequestId, level });
      await verdictOf(pullRequestId);
    },
    async newPage() {
      const page = await (await startBrowser(bench)).newPage({ viewport: { width: 1360, height: 900 } });
      await page.request.get(await createSignInLink(user.email, url), { maxRedirects: 0 });
      return page;
    },
    newVisitor: async (pulls) =>
      startVisitor(bench, {
        signInLink: await createSignInLink(user.email, url),
        workspaceSlug: workspace.slug,
        pulls,
      }),
    newClient: async () => signInClient(await createSignInLink(user.email, url), workspace.slug),
  };
}

async function verdictOf(pullRequestId: string): Promise<void> {
  const where = { activeIn: { pullRequestId } };
  const reviewing = (): Promise<number> => db().pass.count({ where: { ...where, ...REVIEWING } });
  await expect.poll(reviewing, { timeout: REVIEW_LIMIT_MS, intervals: [200] }).toBe(0);
  const { id, run } = await db().pass.findFirstOrThrow({ where, include: { run: true } });
  const { problem } = run;
  const coverage = (await loadAssessment(db(), id))?.coverage.axis;
  if (problem || coverage?.result !== "pass")
    throw new Error(`The review is incomplete. ${problem ?? coverage?.detail}`);
}
