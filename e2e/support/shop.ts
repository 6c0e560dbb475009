import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { addFinding, answerAll, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { test as base } from "./test";

export const DOUBLE_CHARGE = "The fee is charged twice";
export const PULL_TITLE = "Charge the fee";
export const BEFORE = { "pay.js": "const fee = 1;\n" };
export const AFTER = { "pay.js": "const fee = 1;\ncharge(fee);\nrefund(fee);\n" };

const blocker = addFinding(DOUBLE_CHARGE, { file_path: "pay.js", original_code: "charge(fee);", priority: "P0" });
const script = panelScript({
  review: ({ role }) => ({ calls: [...(role === "engineer" ? [blocker] : []), finish()] }),
  cross_check: answerAll("confirm"),
});

async function openShop() {
  const [gitHub, model] = await Promise.all([startTemporaryStandIn(), startScriptedModel(script)]);
  const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: BEFORE });
  const pull = await repo.openPull({ title: PULL_TITLE, files: AFTER });
  return { gitHub, model, pull, gitHubToken: await gitHub.addUser("reviewer") };
}

export type Shop = Awaited<ReturnType<typeof openShop>>;

/** `shop`: the workspace is connected to a GitHub with one pull request, not yet added, in which the panel finds one P0. */
export const test = base.extend<{ shop: Shop }>({
  shop: async ({ workspace }, use) => {
    const shop = await openShop();
    await workspace.invoke("saveGitHubConnection", {
      address: shop.gitHub.apiUrl,
      kind: "token",
      secret: shop.gitHubToken,
    });
    await workspace.invoke("saveModelConnection", { baseUrl: shop.model.baseUrl, model: SCRIPTED_MODEL });
    await use(shop);
    await Promise.all([shop.gitHub.close(), shop.model.close()]);
  },
});
