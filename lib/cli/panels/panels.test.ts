import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { run, runWithModel } from "@/lib/cli/review/testing/run-review";
import { fixtureRepo } from "@/lib/git/testing/fixture-repo";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { SAMPLE_CONVERSATION } from "@/lib/sample/decisions/conversation";
import { panelAnswer } from "@/lib/sample/decisions/panel-answers";
import { castVote, finish, panelScript, WRONG_KEY } from "@/lib/sample/testing/panel-script";
import { braintrust } from "./braintrust";
import { jury } from "./jury";

const CHAT = SAMPLE_CONVERSATION.map(({ role, text }) => ({ role, content: text }));

function project() {
  const repo = fixtureRepo({ "README.md": "# Shop\n", ".gitignore": "/notes\n" });
  repo.write({
    "a.js": "a();\n",
    "b.js": "b();\n",
    "c.js": "c();\n",
    "notes/chat.json": JSON.stringify(CHAT),
    "notes/plan.md": "# Plan\n".repeat(900),
    "notes/empty.md": "\uFEFF\r\n",
  });
  return { repo: repo.dir, at: (name: string) => join(repo.dir, "notes", name) };
}

test("jurors vote apart, each on the files in another order, and the result sets the exit code", async () => {
  const { repo } = project();
  const vote = (script: Parameters<typeof panelScript>[0]) =>
    runWithModel(panelScript(script), (signal) => jury(undefined, { repo, base: "main", format: "json" }, signal));

  const noted = await vote({
    vote: ({ role }) => ({ calls: [castVote(role === "User" ? "conditional" : "PASS"), finish()] }),
  });
  expect(noted).toMatchObject({
    exitCode: 0,
    json: {
      result: "PASS_WITH_NOTES",
      issues: [{ severity: "high" }],
      votes: [{ vote: "PASS" }, { dissent: false }, { dissent: true }],
    },
  });
  const orders = noted.turns.map(({ prompt }) =>
    [...prompt.matchAll(/\+\s?(\w)\(\);/g)].map(([, name]) => name).join(""),
  );
  expect(orders.sort()).toEqual(["abc", "bca", "cba"]);

  expect((await vote({ vote: () => ({ calls: [castVote("FAIL")] }) })).exitCode).toBe(1);
  const missing = await vote({ vote: ({ role }) => (role === "Design" ? WRONG_KEY : { calls: [castVote("PASS")] }) });
  expect(missing).toMatchObject({ exitCode: 2, json: { result: "INCOMPLETE" } });

  const reviewed = await run(panelScript({ vote: () => ({ calls: [castVote("FAIL")] }) }), {
    repo,
    base: "main",
    jury: true,
  });
  expect(reviewed).toMatchObject({
    exitCode: 0,
    json: { verdict: "ship", jury: { result: "FAIL", changed_direction: true } },
  });
});

test("a plan juror cannot hedge, and a plan that is empty or too large is put to nobody", async () => {
  const { repo, at } = project();
  const script = panelScript({ vote: ({ turn }) => ({ calls: [castVote(turn === 1 ? "CONDITIONAL" : "PASS")] }) });
  const judge = (name: string) =>
    runWithModel(script, (signal) => jury(undefined, { repo, plan: at(name), format: "json" }, signal));
  expect(await judge("plan.md")).toMatchObject({ json: { result: "PASS" }, turns: { length: 6 } });
  await expect(judge("empty.md")).rejects.toThrow("The plan is empty");
  vi.stubEnv("OPENAI_CONTEXT_TOKENS", "2048");
  await expect(judge("plan.md")).rejects.toThrow(/too large for scripted.*Nothing was cut/);
});

test("each fork begins with the unchanged conversation, and holds no other lens's answer", async () => {
  const { at } = project();
  const options = {
    format: "json" as const,
    depth: "thorough" as const,
    advisor: true,
    lensModel: [["operations", "no-such-model"]] as [string, string][],
  };
  const { exitCode, json, requests } = await runWithModel(
    (request) => panelAnswer(readAgentTurn(request))!,
    (signal) => braintrust(at("chat.json"), options, signal),
  );
  const forks = requests.filter((request) => readAgentTurn(request).task === "lens");
  expect(forks).toHaveLength(4);
  for (const { body } of forks) {
    const messages = body.messages as { content: string }[];
    expect(messages.slice(0, -1)).toEqual(CHAT);
    expect(messages.at(-1)?.content.match(/^Your lens:/gm)).toHaveLength(1);
    for (const { title } of json.items) expect(JSON.stringify(body)).not.toContain(title);
  }

  expect([exitCode, json.incomplete, json.lenses[3]]).toMatchObject([
    2,
    true,
    { name: "Operations", status: "failed" },
  ]);
  expect(json.items).toMatchObject([
    { severity: "high", lenses: ["Failure modes"], decision: "adopted", raised: [{ refutation: { refuted: false } }] },
    { severity: "medium", lenses: ["Consistency", "Failure modes"] },
    { severity: "low", decision: "rejected" },
  ]);
  expect(json).toMatchObject({
    conflicts: { length: 1 },
    advice: expect.stringContaining("advisor"),
    revised_text: null,
  });
  expect(json.notes.at(-1)).toContain("blind spots");
});

test("without its synthesis, a braintrust keeps every item and says that it is incomplete", async () => {
  const { at } = project();
  const { exitCode, stdout } = await runWithModel(
    (request) => (request.tools.includes("report_synthesis") ? WRONG_KEY : panelAnswer(readAgentTurn(request))!),
    (signal) => braintrust(at("chat.json"), { format: "text" }, signal),
  );
  expect([exitCode, stdout.match(/^### \d.*undecided/gm)?.length]).toEqual([2, 4]);
  expect(stdout).toContain("# Braintrust report (incomplete)");
});
