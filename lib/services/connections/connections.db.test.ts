import { describe, expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { startShop } from "@/lib/sample/github/testing/shop";
import { startScriptedModel } from "@/lib/sample/model/server";
import { connectedShop } from "@/lib/services/inbox/testing/connected-shop";
import { invoke } from "@/lib/services/registry";
import type { Caller } from "@/lib/services/use-case";
import { gitHubConfigFor, gitHubFor } from "./github-for";
import { modelConfigFor } from "./model-config-for";

async function startModel(options: Parameters<typeof startScriptedModel>[1] = {}) {
  const model = await startScriptedModel(() => ({ calls: [{ name: "ping", arguments: { word: "ready" } }] }), options);
  onTestFinished(model.close);
  return model;
}

const loginOf = async (caller: Caller) => (await invoke(caller, "getViewer", {})).githubLogin;

async function allThatIsKept(caller: Caller) {
  const where = { workspaceId: caller.workspaceId };
  const rows = [await db().connection.findMany({ where }), await db().event.findMany({ where })];
  return JSON.stringify([rows, await invoke(caller, "getConnections", {})]);
}

describe("GitHub", () => {
  test("a saved token works, names its user, and is nowhere in the clear", async () => {
    const { caller, token } = await connectedShop();
    expect(await invoke(caller, "testGitHubConnection", {})).toMatchObject({ identity: { login: "reviewer" } });
    expect(await loginOf(caller)).toBe("reviewer");
    expect(await allThatIsKept(caller)).toContain("connection.saved");
    expect(await allThatIsKept(caller)).not.toContain(token);
  });

  test("a login that a person typed is not replaced", async () => {
    const { caller, standIn } = await connectedShop();
    await invoke(caller, "setGitHubLogin", { login: " @Someone-Else " });
    await invoke(caller, "saveGitHubConnection", { address: standIn.url, kind: "token" });
    expect(await loginOf(caller)).toBe("Someone-Else");
    await expect(invoke(caller, "setGitHubLogin", { login: "two words" })).rejects.toThrow("not a GitHub login");
  });

  test("an App connects with a key saved with CRLF, and gives no login", async () => {
    const [{ standIn }, { caller }] = await Promise.all([startShop(), seedWorkspace()]);
    const { appId, privateKey } = await standIn.addApp({ slug: "reviews" });
    const draft = { address: standIn.url, kind: "app", appId } as const;
    await expect(invoke(caller, "saveGitHubConnection", { ...draft, secret: "nonsense" })).rejects.toThrow(".pem");
    await invoke(caller, "saveGitHubConnection", { ...draft, secret: privateKey.replaceAll("\n", "\r\n") });
    expect(await invoke(caller, "testGitHubConnection", {})).toMatchObject({ identity: { login: "reviews[bot]" } });
    expect(await loginOf(caller)).toBeNull();
  });

  test("a saved token never goes to another address", async () => {
    const [{ caller }, other] = await Promise.all([connectedShop(), startShop()]);
    const draft = { address: other.standIn.url, kind: "token" } as const;
    await expect(invoke(caller, "testGitHubConnection", { draft })).rejects.toThrow("enter the token again");
    await expect(invoke(caller, "saveGitHubConnection", draft)).rejects.toThrow("enter the token again");
    expect(other.standIn.requests()).toEqual([]);
  });

  test("Settings hides the environment as a whole, until it is removed", async () => {
    const { caller, standIn } = await connectedShop("anonymous");
    vi.stubEnv("GH_TOKEN", "from-the-environment");
    expect(await gitHubConfigFor(caller.workspaceId)).toEqual({
      apiUrl: standIn.apiUrl,
      credentials: { kind: "anonymous" },
    });
    expect((await invoke(caller, "getConnections", {})).gitHub).toMatchObject({
      source: "settings",
      hidesEnvironment: true,
    });

    await invoke(caller, "removeConnection", { kind: "github" });
    expect((await gitHubConfigFor(caller.workspaceId)).credentials).toEqual({
      kind: "token",
      token: "from-the-environment",
    });
    expect((await invoke(caller, "getConnections", {})).gitHub.source).toBe("environment");
    expect(await allThatIsKept(caller)).not.toContain("from-the-environment");
  });

  test("a client is reused until the connection changes", async () => {
    const { caller, standIn } = await connectedShop();
    const first = await gitHubFor(caller.workspaceId);
    expect(await gitHubFor(caller.workspaceId)).toBe(first);
    await invoke(caller, "saveGitHubConnection", {
      address: standIn.url,
      kind: "token",
      secret: await standIn.addUser("second"),
    });
    expect(await (await gitHubFor(caller.workspaceId)).identity()).toMatchObject({ login: "second" });
  });

  test("after the encryption key is lost, the connection says so and can be replaced", async () => {
    const { caller, standIn, token } = await connectedShop();
    vi.stubEnv("CONTROL_CENTER_SECRET", "another-secret-0123456789abcdef");
    expect((await invoke(caller, "getConnections", {})).gitHub.problem).toContain("cannot be decrypted");
    await invoke(caller, "saveGitHubConnection", { address: standIn.url, kind: "token", secret: token });
    expect((await invoke(caller, "getConnections", {})).gitHub.problem).toBeNull();
  });
});

describe("the model", () => {
  test("without one, the error names the fix", async () => {
    const { workspace } = await seedWorkspace();
    await expect(modelConfigFor(workspace.id)).rejects.toMatchObject({
      code: "not_configured",
      message: expect.stringContaining("Settings → Connections"),
    });
  });

  test("saving pins the endpoint's default, and keeps the key out of sight", async () => {
    const { caller } = await seedWorkspace();
    const { baseUrl } = await startModel({
      apiKey: "the-key",
      models: ["text-embedding", "scripted-mini", "scripted"],
    });
    await invoke(caller, "saveModelConnection", { baseUrl: `${baseUrl}/`, apiKey: " the-key " });
    expect(await modelConfigFor(caller.workspaceId)).toMatchObject({ baseUrl, apiKey: "the-key", model: "scripted" });
    expect(await invoke(caller, "testModelConnection", {})).toEqual({ model: "scripted" });
    expect(await allThatIsKept(caller)).not.toContain("the-key");
  });

  test("an endpoint that lists nothing needs a name", async () => {
    const { caller } = await seedWorkspace();
    const { baseUrl } = await startModel({ models: [] });
    await expect(invoke(caller, "saveModelConnection", { baseUrl })).rejects.toThrow("lists no models");
  });

  test("a saved key stays with its endpoint", async () => {
    const { caller } = await seedWorkspace();
    const [first, second] = await Promise.all([startModel({ apiKey: "the-key" }), startModel()]);
    await invoke(caller, "saveModelConnection", { baseUrl: first.baseUrl, apiKey: "the-key" });
    await invoke(caller, "saveModelConnection", { baseUrl: first.baseUrl, keepKey: true, effort: "high" });
    expect(await modelConfigFor(caller.workspaceId)).toMatchObject({ apiKey: "the-key", effort: "high" });

    const draft = { baseUrl: second.baseUrl, keepKey: true };
    await expect(invoke(caller, "listEndpointModels", draft)).rejects.toThrow("The endpoint changed");
    await expect(invoke(caller, "testModelConnection", { draft })).rejects.toThrow("The endpoint changed");
    await expect(invoke(caller, "saveModelConnection", draft)).rejects.toThrow("The endpoint changed");
  });

  test("nor does it go to another provider or region behind the same address", async () => {
    const [{ caller }, { baseUrl }] = await Promise.all([seedWorkspace(), startModel()]);
    const saved = { provider: "bedrock", baseUrl, region: "eu-west-1", model: "a-model" } as const;
    await invoke(caller, "saveModelConnection", { ...saved, apiKey: "the-key" });
    for (const change of [{ provider: "openai" }, { region: "us-east-1" }] as const) {
      const draft = { ...saved, ...change, keepKey: true };
      await expect(invoke(caller, "saveModelConnection", draft)).rejects.toThrow("The endpoint changed");
    }
  });

  test("the environment's key never goes to a saved endpoint", async () => {
    const { caller } = await seedWorkspace();
    const model = await startModel();
    vi.stubEnv("OPENAI_API_KEY", "from-the-environment");
    await invoke(caller, "saveModelConnection", { baseUrl: model.baseUrl, keepKey: true });
    await invoke(caller, "testModelConnection", {});
    expect(model.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  });

  test("a connection that was saved for Anthropic's compatible address moves to the Messages API", async () => {
    const { caller } = await seedWorkspace();
    const config = { baseUrl: "https://api.anthropic.com/v1", model: "m", api: "chat", effort: null };
    await db().connection.create({ data: { workspaceId: caller.workspaceId, kind: "model", name: "default", config } });
    expect(await modelConfigFor(caller.workspaceId)).toMatchObject({
      provider: "anthropic",
      baseUrl: "https://api.anthropic.com",
      model: "m",
    });
  });

  test("the server's cloud credentials serve only the owner's workspaces, and only the cloud's address", async () => {
    const { caller } = await seedWorkspace();
    const allow = (usesEnvironment: boolean) =>
      db().workspace.update({ where: { id: caller.workspaceId }, data: { usesEnvironment } });
    const draft = { provider: "bedrock", region: "eu-west-1", model: "m", cloudCredentials: true };
    const save = (more = {}) => invoke(caller, "saveModelConnection", { ...draft, ...more });
    await allow(true);
    await expect(save({ baseUrl: "http://127.0.0.1:1" })).rejects.toThrow("only to the region's own address");
    await expect(save({ region: "x.invalid/" })).rejects.toThrow("Use a region");
    await expect(save({ cloudCredentials: false })).rejects.toThrow("Amazon Bedrock requires one");
    await save();
    expect(await modelConfigFor(caller.workspaceId)).toMatchObject(draft);
    await allow(false);
    await expect(modelConfigFor(caller.workspaceId)).rejects.toThrow("Only the owner's workspaces");
    await expect(save()).rejects.toThrow("Only the owner's workspaces");
  });

  test("a bad variable is shown as the connection's problem", async () => {
    const { caller } = await seedWorkspace();
    vi.stubEnv("OPENAI_BASE_URL", "ftp://127.0.0.1");
    const { model } = await invoke(caller, "getConnections", {});
    expect(model).toMatchObject({ source: "environment", problem: expect.stringContaining("OPENAI_BASE_URL") });
  });
});

test("only an admin changes connections, and nobody does in the sample", async () => {
  const { caller, standIn } = await connectedShop();
  const member = await seedMember(caller.workspaceId);
  const { baseUrl } = await startModel();
  await expect(invoke(member.caller, "removeConnection", { kind: "github" })).rejects.toMatchObject({
    code: "forbidden",
  });

  await db().workspace.update({ where: { id: caller.workspaceId }, data: { isSample: true } });
  const attempts = await Promise.allSettled([
    invoke(caller, "saveGitHubConnection", { address: standIn.url, kind: "anonymous" }),
    invoke(caller, "saveModelConnection", { baseUrl }),
    invoke(caller, "removeConnection", { kind: "github" }),
    invoke(caller, "addToInbox", { reference: "acme/shop" }),
    invoke(caller, "removeRepository", { repositoryId: "any" }),
  ]);
  for (const attempt of attempts)
    expect(attempt).toMatchObject({ reason: { message: expect.stringContaining("sample's") } });
});
