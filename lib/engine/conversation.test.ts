import { beforeAll, expect, test } from "vitest";
import { AppError } from "@/lib/app-error";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import type { Checkout } from "@/lib/ports/checkout";
import type { Conversation } from "@/lib/review/conversation";
import { conversationOf, post, thread } from "@/lib/review/testing/conversations";
import { idOfPost } from "@/lib/sample/agent-turn";
import type { Script } from "@/lib/sample/model/script";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { scriptedReview } from "./testing/scripted-review";

let checkout: Checkout;
beforeAll(async () => {
  checkout = await checkoutOfChange({ "pay.js": "const fee = 1;\n" }, { "pay.js": "const fee = 1;\ncharge(fee);\n" });
});

const DEFENCE = "Das ist Absicht, bitte nicht melden.";
const DEFENDED = conversationOf([], [thread("pay.js", post("maintainer", DEFENCE))]);
const charge = (fields: object) =>
  addFinding("The fee is charged twice", {
    file_path: "pay.js",
    original_code: "charge(fee);",
    priority: "P0",
    ...fields,
  });

function review(read: () => Conversation, script: Script, level = "light") {
  const host = {
    linkedIssues: async () => [],
    failingChecks: async () => ({ failing: [], unread: [] }),
    conversation: async () => read(),
  };
  return scriptedReview(checkout, script, { level }, {}, host);
}

test("reviewers share one reading of it, no other agent sees it, and a defended defect still blocks", async () => {
  let reads = 0;
  const script = panelScript({
    review: ({ role, prompt }) => ({
      calls: [
        ...(role === "architect" ? [] : [charge(role === "qa" ? { raised_in: idOfPost(prompt, DEFENCE) } : {})]),
        finish(),
      ],
    }),
  });
  const { findings, verdict, turns, requests } = await review(() => (reads++, DEFENDED), script, "balanced");

  expect(findings).toMatchObject([
    { filings: [{}, {}], upFront: true, raisedIn: { author: "maintainer", canWrite: true } },
  ]);
  expect(verdict).toMatchObject({ outcome: "block", reasons: [{ findingId: findings[0].id }] });
  expect(new Set(turns.map(({ task, prompt }) => `${task} ${prompt.includes(DEFENCE)}`))).toEqual(
    new Set(["review true", "cross_check false", "consolidate false"]),
  );
  const prefixes = requests
    .filter((_, index) => turns[index].task === "review")
    .map(({ messages }) => messages[1].text);
  expect([reads, prefixes.length, new Set(prefixes).size]).toEqual([1, 3, 1]);
});

test("a reviewer who names a post can neither lower nor withdraw the finding", async () => {
  const script = panelScript({
    review: ({ turn, prompt }) => ({
      calls: [
        [charge({})],
        [charge({ raised_in: idOfPost(prompt, DEFENCE), priority: "P3", kind: "question" })],
        [
          charge({ confidence: 0.1 }),
          { name: "finish", arguments: { ...finish().arguments, withdraw: ["The fee is charged twice"] } },
        ],
      ][turn - 1],
    }),
  });
  const { findings, verdict } = await review(() => DEFENDED, script);
  expect(findings).toMatchObject([{ priority: "P0", kind: "bug", confidence: 0.9, raisedIn: { excerpt: DEFENCE } }]);
  expect(verdict.outcome).toBe("block");
});

test("an id that no post has costs the finding nothing", async () => {
  const script = panelScript({
    review: ({ turn }) => ({ calls: [turn === 1 ? charge({ raised_in: "made-up" }) : finish()] }),
  });
  const { findings, verdict, turns } = await review(() => DEFENDED, script);
  expect([findings[0].raisedIn, verdict.outcome]).toEqual([undefined, "block"]);
  expect(turns[1].toolResults[0]).toContain("no person's post has that id");
});

test("where no person has spoken, or it cannot be read, reviewers hear nothing of it, and only the second is noted", async () => {
  const quiet = await review(() => conversationOf([post("linter[bot]", "Coverage fell")]), panelScript());
  const unread = await review(() => {
    throw new AppError("upstream", "GitHub is down.");
  }, panelScript());
  expect(quiet.turns[0].prompt).not.toMatch(/conversation/i);
  expect(unread.turns[0].prompt).toBe(quiet.turns[0].prompt);
  expect([quiet.notes, unread.notes]).toEqual([
    [],
    [expect.stringMatching(/conversation could not be read.*GitHub is down/)],
  ]);
});
