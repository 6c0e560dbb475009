import type { Page } from "@playwright/test";
import type { StandInGitHub, StandInPull } from "@/lib/sample/github";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel, type ScriptedModel } from "@/lib/sample/model/server";
import { addFinding, answerAll, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { openReviewed } from "./review-pull";
import { test as base } from "./test";

export const DOUBLE_CHARGE = "The fee is charged twice";
export const PULL_TITLE = "Charge the fee";
export const BEFORE = { "pay.js": "const fee = 1;\n" };
export const AFTER = { "pay.js": "const fee = 1;\ncharge(fee);\nrefund(fee);\n" };

const BLOCKER = addFinding(DOUBLE_CHARGE, { file_path: "pay.js", original_code: "charge(fee);", priority: "P0" });

export interface Shop {
  gitHub: StandInGitHub;
  model: ScriptedModel;
  pull: StandInPull;
  gitHubToken: string;
}

interface Fixtures extends Omit<Shop, "gitHubToken"> {
  /** What the engineer files and the others confirm: one P0, unless `test.use` says otherwise. */
  panel: { files: ReturnType<typeof addFinding>[] };
  /** The workspace is connected to `gitHub` and `model`. The one pull request is not yet added. */
  shop: Shop;
  /** The Review tab of `pull`, reviewed by the engineer alone and awaiting approval. */
  reviewed: Page;
}

export const test = base.extend<Fixtures>({
  panel: [{ files: [BLOCKER] }, { option: true }],
  gitHub: async ({}, use) => {
    const gitHub = await startTemporaryStandIn();
    await use(gitHub);
    await gitHub.close();
  },
  model: async ({ panel }, use) => {
    const script = panelScript({
      review: ({ role }) => ({ calls: [...(role === "engineer" ? panel.files : []), finish()] }),
      cross_check: answerAll("confirm"),
    });
    const model = await startScriptedModel((request) =>
      request.tools.includes("ping") ? { calls: [{ name: "ping", arguments: { word: "ready" } }] } : script(request),
    );
    await use(model);
    await model.close();
  },
  pull: async ({ gitHub }, use) => {
    const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: BEFORE });
    await use(await repo.openPull({ title: PULL_TITLE, body: "Adds **billing**.", files: AFTER }));
  },
  shop: async ({ workspace, gitHub, model, pull }, use) => {
    const gitHubToken = await gitHub.addUser("reviewer");
    await workspace.invoke("saveGitHubConnection", { address: gitHub.apiUrl, kind: "token", secret: gitHubToken });
    await workspace.invoke("saveModelConnection", { baseUrl: model.baseUrl, model: SCRIPTED_MODEL });
    await use({ gitHub, model, pull, gitHubToken });
  },
  reviewed: async ({ page, workspace, shop }, use) => {
    await workspace.invoke("addToInbox", { reference: "acme/shop" });
    await openReviewed(page, workspace, { number: shop.pull.ref.number, level: "light" });
    await use(page);
  },
});
