import { onTestFinished } from "vitest";
import { db } from "@/lib/db/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import type { FileMap, NewPull } from "@/lib/sample/github";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import type { Script } from "@/lib/sample/model/script";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { work } from "./runs";

interface BenchOptions {
  /** The files on main. */
  base?: FileMap;
  pull?: NewPull;
  script?: Script;
}

/**
 * For the running test: a workspace connected to a stand-in GitHub (as `reviewer`) and a scripted model, with one pull
 * request in its inbox. By default that adds `charge(fee);` and `refund(fee);` as lines 2 and 3 of `pay.js`.
 */
export async function startReviewHarness({
  base = { "pay.js": "const fee = 1;\n" },
  pull: newPull = { title: "Charge the fee", files: { "pay.js": "const fee = 1;\ncharge(fee);\nrefund(fee);\n" } },
  script = panelScript(),
}: BenchOptions = {}) {
  const [standIn, model, { workspace, caller }] = await Promise.all([
    startTemporaryStandIn(),
    startScriptedModel(script),
    seedWorkspace(),
  ]);
  onTestFinished(async () => void (await Promise.all([standIn.close(), model.close()])));
  const repo = await standIn.createRepository({ owner: "acme", name: "shop", files: base });
  const pull = await repo.openPull(newPull);
  await invoke(caller, "saveGitHubConnection", {
    address: standIn.apiUrl,
    kind: "token",
    secret: await standIn.addUser("reviewer"),
  });
  await invoke(caller, "saveModelConnection", { baseUrl: model.baseUrl, model: SCRIPTED_MODEL });
  await invoke(caller, "addToInbox", { reference: "acme/shop" });
  const { id: pullRequestId } = await db().pullRequest.findFirstOrThrow({
    where: { repository: { workspaceId: workspace.id } },
  });

  async function assessment(passId: string) {
    const assessed = await loadAssessment(db(), passId);
    if (!assessed) throw new Error("The pass has not been opened.");
    return assessed;
  }

  /** Starts a review and runs it to its end. */
  async function review(level?: "light" | "balanced" | "thorough", scope?: "changes" | "everything") {
    const { passId } = await invoke(caller, "startReview", { pullRequestId, level, scope });
    await work(passId);
    return { passId, ...(await assessment(passId)) };
  }

  return { standIn, repo, pull, model, workspace, caller, pullRequestId, work, assessment, review };
}
