import { expect } from "@playwright/test";
import { db } from "@/lib/db/client";
import { BARE_RUN } from "@/lib/db/testing/seed-workspace";
import type { FixReport } from "@/lib/review/fix";
import { PR_REVIEW } from "@/lib/review/graph";
import { toYaml } from "@/lib/review/pipelines/definition";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { DOUBLE_CHARGE, PULL_TITLE, type Shop } from "../support/shop";
import type { TestWorkspace } from "../support/test";
import type { Known } from "./inputs";

const CONVERSATION = "Guarded conversation";
const PIPELINE = "Guarded pipeline";
const DRAFT = "Guarded draft";
const NAME = "Guarded workspace";

/** Fills the workspace with one of everything, up to a published review, and gives what names each. */
export async function fillTarget({ id: workspaceId, caller, invoke }: TestWorkspace, shop: Shop) {
  const address = { owner: "acme", repo: "shop", number: shop.pull.ref.number };
  const reaches = (status: string) =>
    expect.poll(async () => (await invoke("getPull", address)).pass?.status, { timeout: 60_000 }).toBe(status);

  await db().workspace.update({ where: { id: workspaceId }, data: { name: NAME } });
  await invoke("addToInbox", { reference: "acme/shop" });
  const pull = await db().pullRequest.findFirstOrThrow({ where: { repository: { workspaceId } } });
  const { passId } = await invoke("startReview", { pullRequestId: pull.id, level: "light" });
  await reaches("awaiting_approval");
  // The worker reports the end of a pass a moment later, which must not count as a change.
  await expect
    .poll(() => db().event.count({ where: { workspaceId, type: "pass.ended" } }), { timeout: 60_000 })
    .toBe(1);
  const { publicationId } = await invoke("publishSelection", { passId, selection: "all_open", approveOnShip: false });
  await reaches("completed");

  const { id: findingId, spaceId } = await db().filing.findFirstOrThrow({
    where: { placements: { some: { passId } } },
  });
  const agentRun = await db().agentRun.findFirstOrThrow({ where: { run: { workspaceId } }, include: { run: true } });
  const token = await invoke("createApiToken", { name: "Guarded token", scopes: [] });
  const rule = await db().learnedRule.create({
    data: { repositoryId: pull.repositoryId, paths: [], text: "Guarded rule", createdById: caller.actorId },
  });

  const question = await db().question.create({
    data: {
      id: crypto.randomUUID(),
      findingId,
      onGitHub: false,
      text: "Guarded question",
      answer: "Yes.",
      pullRequest: { connect: { id: pull.id } },
      run: {
        create: {
          ...BARE_RUN,
          kind: "question",
          workspaceId,
          settings: runSettingsSchema.parse(agentRun.run.settings),
        },
      },
    },
  });

  const report = {
    headSha: pull.headSha,
    title: "Guarded fix",
    body: "",
    label: "not_run",
    reason: "",
    findings: [],
    suite: { outcome: "not_run", reason: "" },
    cautions: [],
    runs: [],
    reading: { outcome: "accepted", text: "" },
    shownPatch: "",
  } satisfies FixReport;
  const { id: fixId } = await db().fix.create({
    data: {
      id: crypto.randomUUID(),
      passId,
      findingIds: [findingId],
      headSha: pull.headSha,
      report,
      change: { edits: { "pay.js": "" }, patch: "" },
      pullRequest: { connect: { id: pull.id } },
      run: {
        create: {
          ...BARE_RUN,
          kind: "fix",
          status: "finished",
          workspaceId,
          settings: runSettingsSchema.parse(agentRun.run.settings),
        },
      },
    },
  });

  const { conversationId } = await invoke("startConversation", { start: { text: CONVERSATION } });
  const turn = async () => (await invoke("getConversation", { conversationId })).turns[0]!;
  await expect.poll(async () => (await turn()).status, { timeout: 60_000 }).toBe("finished");
  const { id: panelId } = await turn();

  await invoke("savePipeline", {
    name: "guarded",
    after: 0,
    yaml: toYaml({ description: PIPELINE, inputs: {}, graph: PR_REVIEW }),
  });
  const { triggerId } = await invoke("addTrigger", { pipeline: "guarded", rule: { event: "merged" } });
  const { runId } = await db().pass.findUniqueOrThrow({ where: { id: passId } });

  const { replayId } = await invoke("verifyFix", { findingId });
  await expect.poll(async () => (await invoke("getReplay", { replayId })).result).not.toBeNull();
  const { caseId } = await invoke("getReplay", { replayId });

  await invoke("createInvitationLink", { role: "viewer" });
  const { id: admissionId } = await db().admission.findFirstOrThrow({ where: { workspaceId } });

  const commentId = crypto.randomUUID();
  const anchor = { commitSha: pull.headSha, path: "pay.js", lines: null };
  await invoke("saveDraftComment", { pullRequestId: pull.id, commentId, anchor, body: DRAFT });

  const known: Known = {
    ids: {
      commentId,
      threadId: String((await shop.pull.threads())[0]!.id),
      triggerId,
      runId,
      caseId,
      replayId,
      fixId,
      fix_id: fixId,
      run_id: runId,
      replay_id: replayId,
      admissionId,
      conversationId,
      panelId,
      conversation_id: conversationId,
      panel_id: panelId,
      workspaceId,
      passId,
      spaceId,
      findingId,
      publicationId,
      repositoryId: pull.repositoryId,
      pullRequestId: pull.id,
      agentRunId: agentRun.id,
      tokenId: token.id,
      ruleId: rule.id,
      userId: caller.userId,
      sideId: findingId,
      space_id: spaceId,
      node_id: findingId,
      repo_full_name: "acme/shop",
      repo: address.repo,
    },
    plain: {
      owner: address.owner,
      number: address.number,
      pr_number: address.number,
      headSha: pull.headSha,
      commitSha: pull.headSha,
      mergeBaseSha: pull.headSha,
      path: "pay.js",
      address: shop.gitHub.apiUrl,
      baseUrl: shop.model.baseUrl,
      // For the chat webhook. The stand-in GitHub would report a request that GitHub does not know.
      url: shop.model.baseUrl,
      appId: "1",
      accessKeyId: null,
      pipeline: "pr_review",
      clientId: "x",
      origin: shop.gitHub.apiUrl,
      secret: "x".repeat(32),
    },
  };
  return {
    known,
    address,
    /** What nobody outside the workspace may see. */
    contents: [
      NAME,
      PIPELINE,
      CONVERSATION,
      PULL_TITLE,
      DOUBLE_CHARGE,
      "charge(fee)",
      "Guarded token",
      rule.text,
      question.text,
      report.title,
    ],
    /** What nobody may see. */
    secrets: [shop.gitHubToken, token.secret, DRAFT],
  };
}
