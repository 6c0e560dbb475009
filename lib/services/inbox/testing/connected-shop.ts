import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { startShop } from "@/lib/sample/github/testing/shop";
import { invoke } from "@/lib/services/registry";

/** A new workspace, connected to a stand-in that has `acme/shop`. Nothing is added yet. */
export async function connectedShop(kind: "token" | "anonymous" = "token") {
  const [shop, { caller }] = await Promise.all([startShop(), seedWorkspace()]);
  await invoke(caller, "saveGitHubConnection", { address: shop.standIn.url, kind, secret: shop.token });
  return { ...shop, caller };
}
