import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { networkVariables } from "@/lib/git/network";
import { initStore, storeAt } from "@/lib/git/object-store";
import { readDefaultBranch } from "@/lib/git/remote";
import { temporaryDir } from "@/lib/git/testing/fixture-repo";
import { testGitHub } from "@/lib/github/test-connection";
import { modelConfigFromEnvironment } from "@/lib/model/from-environment";
import { testModel } from "@/lib/agents/test-model";
import { fetchWhole } from "@/lib/network/http-fetch";
import { startPrivateNetwork } from "@/lib/network/testing/private-network";
import type { StandInGitHub } from "@/lib/sample/github";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel, type ScriptedModel } from "@/lib/sample/model/server";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { postToChat } from "@/lib/services/notifications/post-to-chat";
import { callServer } from "./mcp/call-server";

let gitHub: StandInGitHub;
let model: ScriptedModel;
let network: Awaited<ReturnType<typeof startPrivateNetwork>>;

beforeAll(async () => {
  gitHub = await startTemporaryStandIn();
  const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: { README: "" } });
  await repo.openPull({ title: "Pay", files: { "pay.js": "charge(fee * 2);\n" } });
  const finding = addFinding("Charges twice", { file_path: "pay.js", original_code: "charge(fee * 2);" });
  model = await startScriptedModel(panelScript({ review: () => ({ calls: [finding, finish()] }) }));
  network = await startPrivateNetwork({ "github.invalid": gitHub.url, "model.invalid": model.baseUrl });
});
afterAll(() => Promise.all([network, gitHub, model].map((each) => each.close())));

beforeEach(() => {
  network.seen.length = 0;
  for (const name of ["HTTPS_PROXY", "HTTP_PROXY"]) vi.stubEnv(name, network.proxyUrl);
  for (const name of ["NODE_EXTRA_CA_CERTS", "GIT_SSL_CAINFO", "GIT_SSL_NO_VERIFY"]) vi.stubEnv(name, undefined);
});

async function askGit(root: string) {
  const dir = temporaryDir();
  await initStore(dir);
  return readDefaultBranch({ store: storeAt(dir), remote: { url: `${root}/acme/shop.git`, authHeader: null } });
}

const CLIENTS: Record<string, (root: string) => Promise<unknown>> = {
  git: askGit,
  api: (root) => testGitHub({ apiUrl: `${root}/api/v3`, credentials: { kind: "anonymous" } }),
  model: (root) => testModel(modelConfigFromEnvironment({ OPENAI_BASE_URL: `${root}/v1`, OPENAI_MODEL: "any" })!),
  chat: (root) => postToChat(`${root}/hook`, "Hello"),
  mcp: (url) => callServer({ url, token: "token" }, "any", {}),
};

async function expectAllToFail(root: string, message: RegExp) {
  const tries = Object.entries(CLIENTS).map(async ([name, ask]) => {
    const said = await ask(root).then(String, (error) => error.message);
    expect(said, name).toMatch(message);
    expect(said, name).not.toMatch(/hunter2|p@ss|p%40ss/);
  });
  await Promise.all(tries);
}

test("a whole review goes through the proxy, and trusts the private authority", async () => {
  // A process of its own, because Node reads NODE_EXTRA_CA_CERTS only when it starts.
  const env = {
    ...process.env,
    NODE_EXTRA_CA_CERTS: relative(".", network.authorityFile),
    GITHUB_API_URL: "https://github.invalid/api/v3",
    GH_TOKEN: await gitHub.addUser("reviewer"),
    OPENAI_BASE_URL: "https://model.invalid/v1",
    OPENAI_MODEL: SCRIPTED_MODEL,
  };
  const command = "--import ./scripts/from-source.mjs lib/cli/main.ts review acme/shop#1 --level light --publish";
  const { stdout, stderr } = await promisify(execFile)(process.execPath, command.split(" "), { env });
  expect(stdout).toContain("Charges twice");
  expect(stdout + stderr).not.toMatch(/p@ss|p%40ss/);
  expect(gitHub.requests("createReview")).toHaveLength(1);

  const seen = network.seen.map(({ line, agent }) => `${agent.startsWith("git/") ? "git" : "node"} ${line}`);
  // Git first asks without the password, to learn which kinds the proxy takes.
  expect(new Set(seen.filter((line) => line !== "git CONNECT github.invalid:443 407"))).toEqual(
    new Set([
      "node CONNECT github.invalid:443 200",
      "git CONNECT github.invalid:443 200",
      "node CONNECT model.invalid:443 200",
    ]),
  );
});

test("plain HTTP goes through the proxy without a tunnel, and loopback goes past it", async () => {
  expect(await askGit(gitHub.url)).toMatchObject({ branch: "main" });
  expect((await fetchWhole(`${model.baseUrl}/models`)).status).toBe(200);
  expect(network.seen).toEqual([]);

  expect(await (await fetchWhole("http://model.invalid/v1/models")).text()).toContain(SCRIPTED_MODEL);
  expect(network.seen).toMatchObject([{ line: "GET http://model.invalid/v1/models 200" }]);
});

test("a proxy that refuses, a bad proxy address and an untrusted certificate each name the cure", async () => {
  await expectAllToFail("https://github.invalid", /certificate of github.invalid is not trusted.*NODE_EXTRA_CA_CERTS/);
  await expectAllToFail("https://other.invalid", /refused to connect to other.invalid \(403\).*NO_PROXY/);
  vi.stubEnv("HTTP_PROXY", network.proxyHost);
  await expectAllToFail("http://github.invalid", /asks for a user name and password \(407\)\. Set HTTP_PROXY/);
  vi.stubEnv("https_proxy", `http://worker:hunter2@${network.proxyHost}`);
  await expectAllToFail("https://github.invalid", /refused the user name and password \(407\).* https_proxy/);
  vi.stubEnv("https_proxy", "http://worker:hunter2@");
  await expectAllToFail("https://github.invalid", /https_proxy must be the address of an HTTP proxy/);
});

test("git trusts the extra authority beside the user's own, and beside the system's", async () => {
  const other = await startPrivateNetwork({ "github.invalid": gitHub.url });
  try {
    vi.stubEnv("NODE_EXTRA_CA_CERTS", other.authorityFile);
    const { GIT_SSL_CAINFO } = await networkVariables({ cwd: temporaryDir() }, "https://github.invalid");
    expect(readFileSync(GIT_SSL_CAINFO, "utf8").match(/BEGIN CERTIFICATE/g)!.length).toBeGreaterThan(10);

    vi.stubEnv("GIT_SSL_CAINFO", network.authorityFile);
    for (const { proxyUrl } of [network, other]) {
      vi.stubEnv("HTTPS_PROXY", proxyUrl);
      expect(await askGit("https://github.invalid")).toMatchObject({ branch: "main" });
    }
  } finally {
    await other.close();
  }
});
