import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { WRONG_KEY, addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { advancePublication } from "@/lib/services/publishing/outbox";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { work } from "@/lib/services/testing/runs";
import { answerOnGitHub } from "./answer";

const script = panelScript({
  review: () => ({
    calls: [
      addFinding("Public defect", { priority: "P2" }),
      addFinding("Private defect", { priority: "P3" }),
      finish(),
    ],
  }),
  answer: ({ prompt }) => (prompt.includes("Will this fail?") ? WRONG_KEY : { calls: [finish("Because of line 2.")] }),
});

test("a question in the app is answered from the whole review, and a follow-up knows the answer before", async () => {
  const { review, caller, pullRequestId, model } = await startReviewHarness({ script });
  const { passId, findings } = await review("light");
  const findingId = findings[1].id;
  for (const question of ["Why?", "Will this fail?"]) {
    await work((await invoke(caller, "askQuestion", { pullRequestId, findingId, question })).questionId);
  }
  expect(readAgentTurn(model.requests[model.requests.length - 1]).prompt).toMatch(
    /Answered: Because of line 2\.[\s\S]*Private defect/,
  );
  expect(await invoke(caller, "listQuestions", { pullRequestId, findingId })).toMatchObject([
    { text: "Why?", answer: "Because of line 2.", problem: null },
    { answer: null, problem: expect.stringMatching(/key/) },
  ]);
  expect(await invoke(caller, "listQuestions", { pullRequestId })).toEqual([]);

  // One that meets an unexpected error ends with a problem, and does not wait for ever.
  const { questionId } = await invoke(caller, "askQuestion", { pullRequestId, question: "Why?" });
  await db().pass.update({ where: { id: passId }, data: { plan: { damaged: true } } });
  await work(questionId);
  expect(await invoke(caller, "listQuestions", { pullRequestId })).toMatchObject([
    { answer: null, problem: expect.stringContaining("unexpected error") },
  ]);
});

test("an answer for GitHub knows only what was published, and is not asked for twice", async () => {
  const { review, caller, pullRequestId, model } = await startReviewHarness({ script });
  const { passId, findings } = await review("light");
  await work((await invoke(caller, "askQuestion", { pullRequestId, question: "Private question" })).questionId);
  const draft = { unticked: [findings[1].id] };
  const { fingerprint } = await invoke(caller, "previewPublication", { passId, draft });
  const published = await invoke(caller, "publishReview", { passId, draft, fingerprint });
  if (!("publicationId" in published)) throw new Error("It was not published.");
  await advancePublication(published.publicationId);

  model.requests.length = 0;
  const asked = {
    id: `github-${pullRequestId}`,
    pullRequestId,
    askedBy: "author",
    question: "What else did you find?",
  };
  expect([await answerOnGitHub(asked), await answerOnGitHub(asked)]).toEqual([
    { answer: "Because of line 2.", stance: null },
    { answer: "Because of line 2.", stance: null },
  ]);
  const prompts = model.requests.map((request) => readAgentTurn(request).prompt);
  expect(prompts.map((prompt) => [prompt.includes("Public defect"), prompt.includes("Private")])).toEqual([
    [true, false],
  ]);
});

test("lines are asked about with no pass, and answered as they were when a push has come between", async () => {
  const { caller, pullRequestId, pull, model } = await startReviewHarness({ script });
  const headSha = await pull.headSha();
  const source = { owner: "acme", repo: "shop", number: 1, headSha };
  const ask = (end: number) =>
    invoke(caller, "askQuestion", {
      pullRequestId,
      selected: { source, path: "pay.js", side: "head", start: 2, end },
      question: "Why?",
    });
  await expect(ask(4)).rejects.toThrow("pay.js has no line 4");
  const { questionId } = await ask(3);
  await pull.push({ files: { "pay.js": "rewritten();\n" } });
  await invoke(caller, "addToInbox", { reference: "acme/shop#1" });
  await work(questionId);

  const { prompt } = readAgentTurn(model.requests[model.requests.length - 1]);
  expect(prompt).toContain("these lines of pay.js:2-3.\n2 charge(fee);\n3 refund(fee);");
  expect(prompt).not.toContain("rewritten");
  expect(await invoke(caller, "listQuestions", { pullRequestId, path: "pay.js" })).toMatchObject([
    { answer: "Because of line 2.", lines: { start: 2, end: 3, headSha } },
  ]);
  expect(await invoke(caller, "listQuestions", { pullRequestId })).toEqual([]);
});
