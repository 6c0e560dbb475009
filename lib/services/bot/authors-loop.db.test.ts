import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { addFinding, finish } from "@/lib/sample/testing/panel-script";
import { keepThreadsCurrent } from "@/lib/services/publishing/keep-threads";
import { BLOCKER } from "@/lib/services/publishing/testing/publish-harness";
import { invoke } from "@/lib/services/registry";
import { startBotHarness } from "./testing/bot-harness";

const ADDRESS = { owner: "acme", repo: "shop", number: 1 };

async function published(options?: Parameters<typeof startBotHarness>[0]) {
  const harness = await startBotHarness(options);
  const { caller, pull } = harness;
  await invoke(caller, "switchBot", { part: "checkRun", on: true });
  const { passId, findings } = await harness.review("light");
  await harness.publish(passId);
  const findingId = findings[0].id;
  const thread = async () => (await pull.threads())[0];
  return {
    ...harness,
    passId,
    findingId,
    thread,
    replyTo: (await thread()).id,
    ours: async () => (await thread()).replies.filter(({ author }) => author === "helper[bot]").map(({ body }) => body),
    triage: (type: "dismiss" | "reopen" | "resolve") =>
      invoke(caller, "triageReview", { passId, steps: [{ type, findingId }] }),
  };
}

test("a writer's objection is answered once, with lines that were found in the code", async () => {
  const refusals: string[] = [];
  const { say, replyTo, ours, view, pullRequestId } = await published({
    weigh({ prompt, turn, toolResults }) {
      if (!prompt.includes("runs only once")) return { stance: "no_answer" };
      refusals.push(...toolResults);
      const evidence = [[], [{ path: "pay.js", quote: "invented();" }], [{ path: "pay.js", quote: "charge(fee);" }]];
      return { stance: "holds", answer: "Ask @team.\n\n```js\nleft open", evidence: evidence[turn - 1] };
    },
  });
  await say("Thanks, fixed in 1a2b3c4!", { replyTo });
  await say("It runs only once.", { replyTo, author: "outsider" });
  await say("It runs only once.", { replyTo, author: "linter[bot]" });
  await say("Lunch, anyone?", { replyTo });
  expect(await ours()).toEqual([]);

  await say("It runs only once.", { replyTo });
  await say("I still say that it runs only once.", { replyTo });
  expect(refusals).toEqual([expect.stringContaining("or concede"), expect.stringContaining("not in pay.js")]);
  expect(await ours()).toEqual([
    expect.stringMatching(/^Ask @\u200b+team[^]*\n```\n\n`pay.js`, line 2:\n\n```\ncharge\(fee\);\n```\n\n\*\*I hold/),
  ]);
  expect(await db().question.count({ where: { pullRequestId } })).toBe(2);
  expect((await view()).recent.map(({ outcome }) => outcome)).toEqual([
    "Held to a finding.",
    "A reply needed no answer.",
    "Ignored: no write permission on the repository.",
  ]);
});

test("a concession rests on what was published, and decides nothing", async () => {
  let seen = "";
  const { caller, say, replyTo, ours, assessment, passId, findingId, pullRequestId } = await published({
    weigh({ prompt }) {
      seen = prompt;
      return { stance: "concedes", answer: "You are right.", reason: "intended" };
    },
  });
  await invoke(caller, "triageReview", {
    passId,
    steps: [{ type: "edit", findingId, edit: { body: "Private words" } }],
  });
  const before = await assessment(passId);
  await say("The fee is due twice by contract.", { replyTo });
  expect(seen).toContain("The fee is charged twice");
  expect(seen).not.toMatch(/Private words|Prompt for a coding agent/);
  expect(await ours()).toEqual([expect.stringContaining("I concede")]);
  expect(await assessment(passId)).toEqual(before);

  const waiting = () => invoke(caller, "listConcessions", ADDRESS);
  expect(await waiting()).toMatchObject([
    { findingId, to: "maintainer", reason: "intended", answer: "You are right." },
  ]);
  await invoke(caller, "keepFinding", { pullRequestId, findingId, kept: true });
  expect(await waiting()).toEqual([]);
  await invoke(caller, "keepFinding", { pullRequestId, findingId, kept: false });
  expect(await waiting()).toHaveLength(1);
});

test("the policy closes and reopens a thread once, and the check run follows the whole verdict", async () => {
  const calls = [BLOCKER];
  const harness = await published({ contents: "write", calls });
  const { caller, pull, passId, replyTo, triage, upkeep, checks, thread, ours, publish, review, say } = harness;
  await triage("dismiss");
  await upkeep();
  expect([await ours(), await checks()]).toEqual([[], ["failure: Block"]]);

  await invoke(caller, "updatePolicy", { keepThreadsCurrent: true });
  await Promise.all([keepThreadsCurrent(), keepThreadsCurrent()]);
  await upkeep();
  expect(await ours()).toEqual([expect.stringMatching(/^\*\*Dismissed\*\* by /)]);
  expect([(await thread()).resolved, await checks()]).toEqual([true, ["success: Ship"]]);

  // What is undone at once is never said.
  await triage("reopen");
  await keepThreadsCurrent();
  await triage("dismiss");
  await upkeep();
  expect(await ours()).toHaveLength(1);

  await triage("reopen");
  await upkeep();
  expect([(await thread()).resolved, await checks()]).toEqual([false, ["failure: Block"]]);
  expect((await pull.reviews()).filter(({ state }) => state !== "COMMENTED")).toMatchObject([
    { state: "CHANGES_REQUESTED" },
  ]);

  await say("@helper dismiss intended", { replyTo });
  await upkeep();
  await publish(passId);
  await upkeep();
  expect((await ours()).slice(1)).toEqual([
    expect.stringContaining("**Reopened.**"),
    expect.stringContaining("**Dismissed** by maintainer in Control Center: intended."),
  ]);

  // An unpublished finding of a later review fails the check, and is not posted.
  calls.push(addFinding("Refunds are lost", { priority: "P0" }));
  await pull.push({ files: { "more.js": "1\n" } });
  await review("light");
  await upkeep();
  expect((await checks()).at(-1)).toBe("failure: Block");
  expect(JSON.stringify([await pull.reviews(), await pull.threads()])).not.toContain("Refunds are lost");
}, 120_000);

test("a pushed fix is answered and passes the check, and a refused resolution is not tried for ever", async () => {
  const calls = [BLOCKER];
  const closed = { status: "closed", summary: "Once now.", evidence: [{ path: "pay.js", quote: "chargeOnce(fee);" }] };
  const { caller, pull, review, checks, upkeep, thread, ours, view } = await published({
    calls,
    answers: {
      recheck: ({ findings }) => ({
        calls: [{ name: "report_check", arguments: { ...closed, node_id: findings[0].id } }, finish()],
      }),
    },
  });
  await invoke(caller, "updatePolicy", { keepThreadsCurrent: true });
  calls.pop();
  await pull.push({ files: { "pay.js": "const fee = 1;\nchargeOnce(fee);\nrefund(fee);\n" } });
  await review("light");
  await upkeep();
  expect((await checks()).at(-1)).toBe("success: Ship");
  expect([await ours(), (await thread()).resolved]).toEqual([[expect.stringContaining("Once now.")], false]);
  expect((await view()).problems).toEqual([expect.stringContaining("was given up")]);
  expect(await db().dueThreads.count()).toBe(0);
});

test("a late proof is offered as an update, and goes to the finding's thread", async () => {
  const { caller, pull, pullRequestId, passId, findingId, publish, ours, thread } = await published();
  expect((await thread()).body).toContain(`/pr/acme/shop/1/review?finding=${findingId}>)`);
  const offered = async () => (await invoke(caller, "getPublishState", { pullRequestId })).action;
  const test = { path: "pay.test.js", content: "assertOnce();", command: "node pay.test.js", failureText: "twice" };
  const proof = { replayId: "r", headSha: "a".repeat(40), label: "reproduced", reason: "", test, runs: [] };
  await db().filing.update({ where: { id: findingId }, data: { proof } });
  expect(await offered()).toBe("update");
  await publish(passId);
  expect(await ours()).toEqual([expect.stringMatching(/^\*\*Reproduced[^]*assertOnce/)]);
  expect(JSON.stringify(await pull.reviews())).not.toContain("Changed since");
  expect(await offered()).toBeNull();
});
