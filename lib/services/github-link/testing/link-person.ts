import { db } from "@/lib/db/client";
import type { StandInGitHub } from "@/lib/sample/github";
import { saveAppClient } from "@/lib/services/connections/github-app-client";
import { signInCallbackUrl } from "@/lib/services/members/sign-in-client";
import { invoke } from "@/lib/services/registry";
import type { Caller } from "@/lib/services/use-case";

/** Connects the workspace as the App `helper`, with the client that one created from Settings has. */
export async function connectAppWithClient(admin: Caller, standIn: StandInGitHub) {
  const { appId, privateKey } = await standIn.addApp({ slug: "helper" });
  await invoke(admin, "saveGitHubConnection", { address: standIn.url, kind: "app", appId, secret: privateKey });
  await saveAppClient(db(), admin.workspaceId, await standIn.addOAuthClient(signInCallbackUrl(), appId));
}

/** What GitHub sends back once `login` has agreed; without a login, they decline. */
export async function askGitHub(caller: Caller, login: string | null, returnTo = "") {
  const { url } = await invoke(caller, "beginGitHubLink", { returnTo });
  const answer = await fetch(url, { redirect: "manual", headers: login ? { cookie: `dotcom_user=${login}` } : {} });
  const query = new URL(answer.headers.get("location") ?? "").searchParams;
  return { state: query.get("state") ?? "", code: query.get("code") ?? "", error: query.get("error") ?? "" };
}

/** Links through the App, and gives the address that the person returns to. */
export async function linkPerson(caller: Caller, login: string | null, returnTo?: string) {
  return (await invoke(caller, "finishGitHubLink", await askGitHub(caller, login, returnTo))).location;
}
