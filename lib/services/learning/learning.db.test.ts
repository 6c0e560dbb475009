import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";

const RULE = "Billing logs to the console on purpose.";
const CODE = "one();\ntwo();\nthree();\nfour();\n";
const on = (file_path: string, original_code: string, fields: object = {}) => ({ file_path, original_code, ...fields });

/** A reviewed pull request with one dismissed finding in `billing/`. */
async function dismissedOne() {
  let calls = [addFinding("Logs to the console", on("billing/pay.js", "one();", { priority: "P2" }))];
  const harness = await startReviewHarness({
    pull: { title: "Pay", files: { "billing/pay.js": CODE } },
    script: panelScript({ review: () => ({ calls: [...calls, finish()] }) }),
  });
  const { caller, model } = harness;
  const { passId, findings } = await harness.review("light");
  const findingId = findings[0].id;
  await invoke(caller, "triageReview", { passId, steps: [{ type: "dismiss", findingId }] });

  /** Opens another pull request and reviews it, with the reviewer filing `filed`. */
  async function reviewAnother(files: Record<string, string>, filed: typeof calls = [], repo = harness.repo) {
    const { ref, url } = await repo.openPull({ title: "Another", files });
    await invoke(caller, "addToInbox", { reference: url });
    const { id: pullRequestId } = await db().pullRequest.findFirstOrThrow({
      where: { number: ref.number, repository: { workspaceId: caller.workspaceId, name: ref.name } },
    });
    calls = filed;
    model.requests.length = 0;
    const started = await invoke(caller, "startReview", { pullRequestId, level: "light" });
    await harness.work(started.passId);
    const toldTheRule = model.requests.some((request) => readAgentTurn(request).prompt.includes(RULE));
    return { ...started, ...(await harness.assessment(started.passId)), toldTheRule };
  }
  const remember = (draft: { text?: string; paths?: string[] } = {}, by = caller) =>
    invoke(by, "rememberFinding", { passId, findingId, text: RULE, paths: ["/billing/"], ...draft });
  const rules = () => invoke(caller, "listLearnedRules", {});
  return { ...harness, passId, findingId, reviewAnother, remember, rules };
}

test("a rule needs words, usable paths, a dismissal and the right to triage, and keeps no secret", async () => {
  const { caller, passId, findingId, remember, rules, review } = await dismissedOne();
  await expect(remember({ text: " " })).rejects.toThrow("Say what");
  await expect(remember({ text: "x".repeat(1001) })).rejects.toThrow("at most 1,000");
  await expect(remember({ paths: ["//"] })).rejects.toThrow("must name a file");
  await expect(remember({ paths: ["!docs"] })).rejects.toThrow("takes back");
  await expect(remember({}, (await seedMember(caller.workspaceId, "viewer")).caller)).rejects.toMatchObject({
    code: "forbidden",
  });

  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  await Promise.allSettled([
    remember({ text: `${token} is a test key` }),
    remember({ text: `${token} is a test key` }),
  ]);
  expect(await rules()).toMatchObject([{ text: expect.not.stringContaining(token) }]);

  // A reason is stored, recorded and carried along, and goes when the finding is reopened.
  const explain = { type: "explain", findingId, reason: "intended" } as const;
  const stored = async () => (await db().filing.findUniqueOrThrow({ where: { id: findingId } })).dismissReason;
  await invoke(caller, "triageReview", { passId, steps: [explain] });
  expect(await stored()).toBe("intended");
  expect(
    await db().event.findMany({ where: { subjectId: findingId, type: "finding.dismissal_explained" } }),
  ).toMatchObject([{ actorId: caller.actorId, data: { reason: "intended" } }]);

  const next = await review("light", "everything");
  expect(next.findings).toMatchObject([{ status: "dismissed", filings: [{ dismissReason: "intended" }] }]);
  await invoke(caller, "triageReview", { passId: next.passId, steps: [{ type: "reopen", findingId }] });
  expect(await stored()).toBeNull();
  await expect(invoke(caller, "triageReview", { passId: next.passId, steps: [explain] })).rejects.toThrow(
    "not dismissed",
  );
  await expect(
    invoke(caller, "rememberFinding", { passId: next.passId, findingId, text: RULE, paths: [] }),
  ).rejects.toThrow("Only a dismissed finding");
});

test("a rule reaches only its paths as they are now, and folds what it may there, but never a P0 or a security finding", async () => {
  const { caller, findingId, remember, rules, reviewAnother, assessment } = await dismissedOne();
  const { ruleId } = await remember({ paths: ["docs/"] });
  expect((await reviewAnother({ "billing/tax.js": CODE })).toldTheRule).toBe(false);
  await invoke(caller, "updateLearnedRule", { ruleId, text: RULE, paths: ["", " /billing/ \r"] });
  const citing = (title: string, path: string, code: string, fields = {}) =>
    addFinding(title, on(path, code, { learned_rule: ruleId, ...fields }));
  const { passId, findings, verdict, toldTheRule } = await reviewAnother(
    { "billing/tax.js": CODE, "web/billing/page.js": CODE },
    [
      citing("Covered", "billing/tax.js", "one();"),
      citing("Critical", "billing/tax.js", "two();", { priority: "P0" }),
      citing("Leaks", "billing/tax.js", "three();", { priority: "P2", category: "security" }),
      citing("Elsewhere", "web/billing/page.js", "one();"),
    ],
  );
  expect(toldTheRule).toBe(true);
  expect(findings.filter(({ upFront }) => !upFront).map(({ title, fold }) => [title, fold?.by])).toEqual([
    ["Covered", "rule"],
    ["Leaks", undefined],
  ]);
  expect(findings.flatMap(({ fold }) => fold ?? [])).toEqual([{ by: "rule", ruleId, text: RULE }]);
  expect(verdict.counts).toMatchObject({ P0: 1, P1: 2 });
  expect(await rules()).toMatchObject([
    { repo: "shop", applied: 1, createdBy: caller.name, origin: { findingId, pullNumber: 1 } },
  ]);

  await invoke(caller, "deleteLearnedRule", { ruleId });
  expect((await assessment(passId)).findings.flatMap(({ fold }) => fold ?? [])).toEqual([]);
});

test("a rule reaches no other repository and no other workspace", async () => {
  const [ours, theirs] = await Promise.all([dismissedOne(), dismissedOne()]);
  const { ruleId } = await ours.remember({ paths: [] });
  const filed = [addFinding("Covered", on("billing/tax.js", "one();", { learned_rule: ruleId }))];
  const sibling = await ours.standIn.createRepository({ owner: "acme", name: "blog", files: { "a.js": "a();\n" } });
  const unreached = { toldTheRule: false, findings: [{ fold: null }] };
  expect(await ours.reviewAnother({ "billing/tax.js": CODE }, filed, sibling)).toMatchObject(unreached);
  expect(await theirs.reviewAnother({ "billing/tax.js": CODE }, filed)).toMatchObject(unreached);

  const notFound = { code: "not_found" };
  expect(await theirs.rules()).toEqual([]);
  await expect(ours.remember({}, theirs.caller)).rejects.toMatchObject(notFound);
  await expect(invoke(theirs.caller, "updateLearnedRule", { ruleId, text: "x", paths: [] })).rejects.toMatchObject(
    notFound,
  );
  await expect(invoke(theirs.caller, "deleteLearnedRule", { ruleId })).rejects.toMatchObject(notFound);
  expect(await ours.rules()).toMatchObject([{ text: RULE, applied: 0 }]);
});
