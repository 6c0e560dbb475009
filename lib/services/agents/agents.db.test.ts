import { expect, onTestFinished, test, vi } from "vitest";
import { AGENT_BRIEFS } from "@/lib/agents/briefs";
import { db } from "@/lib/db/client";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { startScriptedModel, type ScriptedModel } from "@/lib/sample/model/server";
import { addFinding, answerAll, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import type { Caller } from "@/lib/services/use-case";
import { agentModels } from "./agent-models";

const script = panelScript({
  review: ({ role }) => ({ calls: [addFinding(`Seen by ${role}`), finish()] }),
  cross_check: answerAll("confirm"),
});

async function startVendor() {
  const vendor = await startScriptedModel(script, { models: ["scripted", "rival", "rival-mini"] });
  onTestFinished(vendor.close);
  return vendor;
}

/** Each distinct kind of call that a server got: who made it, with which model, effort and key. */
function callsTo({ requests }: ScriptedModel) {
  const calls = requests.map(({ model, body, headers }, index) =>
    [readAgentTurn(requests[index]).role, model, body.reasoning_effort ?? "-", headers.authorization ?? "-"].join(" "),
  );
  return [...new Set(calls)].sort();
}

const qaOf = async (caller: Caller) => (await invoke(caller, "getAgents", {})).agents[0];

test("another vendor's endpoint gets only its agent's calls, and only its own key", async () => {
  const [{ caller, model, review }, vendor] = await Promise.all([startReviewHarness({ script }), startVendor()]);
  await invoke(caller, "saveModelConnection", { baseUrl: model.baseUrl, apiKey: "house-key" });
  await invoke(caller, "addModelConnection", {
    name: "Rival",
    baseUrl: vendor.baseUrl,
    apiKey: "rival-key",
    model: "rival",
  });
  await invoke(caller, "updateAgent", {
    name: "qa",
    choice: { endpoint: "Rival", model: "rival-mini", effort: "high" },
  });

  expect((await review()).verdict.incomplete).toBe(false);
  expect(callsTo(vendor)).toEqual(["qa rival-mini high Bearer rival-key"]);
  expect(callsTo(model)).toEqual(
    ["architect", "engineer", "lead"].map((role) => `${role} scripted - Bearer house-key`),
  );
  const shown = [
    await invoke(caller, "getAgents", {}),
    await invoke(caller, "getConnections", {}),
    await db().event.findMany(),
  ];
  expect(JSON.stringify(shown)).not.toMatch(/rival-key|house-key/);
});

test("with one endpoint in the environment and others in Settings, the first gets no call and its key goes nowhere", async () => {
  const [{ caller, model, review }, inEnvironment, vendor] = await Promise.all([
    startReviewHarness(),
    startVendor(),
    startVendor(),
  ]);
  vi.stubEnv("OPENAI_BASE_URL", inEnvironment.baseUrl);
  vi.stubEnv("OPENAI_API_KEY", "from-the-environment");
  await invoke(caller, "addModelConnection", { name: "Rival", baseUrl: vendor.baseUrl, model: "rival", keepKey: true });
  await invoke(caller, "updateAgent", { name: "lead", choice: { endpoint: "Rival" } });

  await review("light");
  expect([inEnvironment, model, vendor].map(callsTo)).toEqual([[], ["engineer scripted - -"], ["lead rival - -"]]);
});

test("a parameter that the server rejects in every stage costs the review nothing", async () => {
  const unsupported = { status: 400, body: { error: { message: "Unsupported parameter: 'reasoning_effort'." } } };
  const { caller, model, review } = await startReviewHarness({
    script: (request) => ("reasoning_effort" in request.body ? { error: unsupported } : script(request)),
  });
  // Each effort makes a model of its own, which has to learn for itself.
  for (const [name, effort] of [
    ["qa", "low"],
    ["architect", "medium"],
    ["engineer", "high"],
    ["lead", "max"],
  ] as const)
    await invoke(caller, "updateAgent", { name, choice: { effort } });

  const { passId, verdict, findings } = await review();
  expect(model.requests.filter(({ body }) => "reasoning_effort" in body)).toHaveLength(4);
  expect([verdict.incomplete, ...findings.map(({ bucket }) => bucket)]).toEqual([
    false,
    "consensus",
    "consensus",
    "consensus",
  ]);
  expect(await db().pass.findUnique({ where: { id: passId } })).toMatchObject({ walkthrough: "The walkthrough." });
});

test("agents with the same configuration share one model", async () => {
  const [{ caller }, vendor] = await Promise.all([seedWorkspace(), startVendor()]);
  await invoke(caller, "saveModelConnection", { baseUrl: vendor.baseUrl, model: "rival" });
  await invoke(caller, "updateAgent", { name: "qa", choice: { model: "rival" } });
  await invoke(caller, "updateAgent", { name: "lead", choice: { model: "rival-mini" } });
  const [qa, engineer, lead] = await Promise.all(
    (["qa", "engineer", "lead"] as const).map(agentModels(caller.workspaceId)),
  );
  expect(qa.model).toBe(engineer.model);
  expect(lead.model.name).toBe("rival-mini");
});

test("an edited brief and the workspace's language reach the reviewers", async () => {
  const { caller, model, review } = await startReviewHarness();
  await invoke(caller, "updateAgent", { name: "qa", brief: "Check the money.\r\nTwice.\r\n" });
  await invoke(caller, "updatePolicy", { language: " Japanese " });
  await review();
  const prompts = Object.fromEntries(model.requests.map(readAgentTurn).map(({ role, prompt }) => [role, prompt]));
  expect(prompts.qa).toContain("Check the money.\nTwice.");
  expect(prompts.engineer).toContain(AGENT_BRIEFS.engineer.trim());
  expect(model.requests.map(({ messages }) => messages[0].text.includes("in Japanese."))).toEqual([
    true,
    true,
    true,
    true,
  ]);
});

test("brief and model are saved apart, and the built-in text resets the brief", async () => {
  const { caller } = await seedWorkspace();
  await invoke(caller, "updateAgent", { name: "qa", brief: "Mine." });
  await invoke(caller, "updateAgent", { name: "qa", choice: { model: "unheard-of" } });
  expect(await qaOf(caller)).toMatchObject({ brief: "Mine." });
  await invoke(caller, "updateAgent", { name: "qa", brief: AGENT_BRIEFS.qa });
  expect(await qaOf(caller)).toMatchObject({ brief: null, runsOn: { model: "unheard-of" } });
  expect((await invoke(caller, "getAgents", {})).unpriced).toEqual(["unheard-of"]);
});

test("an endpoint keeps its name and its key to itself, and stays while it is in use", async () => {
  const [{ caller }, stranger, vendor, other] = await Promise.all([
    seedWorkspace(),
    seedWorkspace(),
    startVendor(),
    startVendor(),
  ]);
  const rival = { name: "Rival", baseUrl: vendor.baseUrl, model: "rival" };
  await invoke(caller, "addModelConnection", { ...rival, apiKey: "rival-key" });
  for (const name of ["RIVAL", "Default"])
    await expect(invoke(caller, "addModelConnection", { ...rival, name })).rejects.toThrow("already named");
  const moved = { ...rival, baseUrl: other.baseUrl, keepKey: true };
  await expect(invoke(caller, "saveModelConnection", moved)).rejects.toThrow("The endpoint changed");

  const onRival = { name: "qa", choice: { endpoint: "Rival" } } as const;
  await expect(invoke(stranger.caller, "updateAgent", onRival)).rejects.toThrow("no endpoint named Rival");
  await invoke(caller, "updateAgent", onRival);
  const removal = { kind: "model", name: "Rival" } as const;
  await expect(invoke(caller, "removeConnection", removal)).rejects.toThrow("Rival is in use by qa");
  await invoke(caller, "updateAgent", { name: "qa", choice: {} });
  await invoke(caller, "removeConnection", removal);
  expect((await invoke(caller, "getConnections", {})).endpoints).toEqual([]);
});

test("a workspace is deleted with its agents and their endpoints", async () => {
  const [{ caller }, vendor] = await Promise.all([seedWorkspace(), startVendor()]);
  await invoke(caller, "addModelConnection", { name: "Rival", baseUrl: vendor.baseUrl });
  await invoke(caller, "updateAgent", { name: "qa", choice: { endpoint: "Rival" } });
  await db().workspace.delete({ where: { id: caller.workspaceId } });
  expect(await db().agent.count({ where: { workspaceId: caller.workspaceId } })).toBe(0);
});

test("a member only reads, and in the sample no agent gets another model", async () => {
  const { caller } = await seedWorkspace();
  const { caller: member } = await seedMember(caller.workspaceId);
  expect(await qaOf(member)).toMatchObject({ builtInBrief: AGENT_BRIEFS.qa.trim() });
  await expect(invoke(member, "updateAgent", { name: "qa", brief: "Mine." })).rejects.toMatchObject({
    code: "forbidden",
  });
  await db().workspace.update({ where: { id: caller.workspaceId }, data: { isSample: true } });
  await expect(invoke(caller, "updateAgent", { name: "qa", choice: { model: "rival" } })).rejects.toThrow(
    "sample's models",
  );
});
