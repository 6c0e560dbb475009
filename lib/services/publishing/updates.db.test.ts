import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import type { Triage } from "@/lib/review/triage";
import { addFinding } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { BLOCKER, UNANCHORED, startPublishHarness } from "./testing/publish-harness";

/** The P0 keeps the verdict at Block, whatever becomes of the P2. */
async function startHarness() {
  const harness = await startPublishHarness([BLOCKER, UNANCHORED]);
  const { caller, passId, pull, findings } = harness;
  const [blockerId = "", findingId = ""] = findings.map(({ id }) => id);
  await db().pass.update({ where: { id: passId }, data: { walkthrough: "The lead's words." } });
  return {
    ...harness,
    blockerId,
    findingId,
    take: (step: Triage) => invoke(caller, "triageReview", { passId, steps: [step] }),
    last: async () => (await pull.reviews()).at(-1)?.body,
    byProgram: () => invoke(caller, "publishSelection", { passId, selection: "all_open", approveOnShip: false }),
  };
}

test("an unticked finding can be sent later, and an update that says nothing cannot", async () => {
  const { caller, passId, pull, findingId, preview, publish, state, last } = await startHarness();
  const draft = { unticked: [findingId], note: "Nearly." };
  const first = await preview(draft);
  await publish(draft);
  const { isEmpty, fingerprint } = await preview();
  expect(isEmpty).toBe(true);
  for (const press of [{ fingerprint }, { draft, fingerprint: first.fingerprint }])
    expect(await invoke(caller, "publishReview", { passId, ...press })).toMatchObject({ status: "already" });
  await publish({ ticked: [findingId] });
  expect(await last()).toContain("#### P2 · Nothing tests refunds");
  expect([(await pull.reviews()).length, (await state()).action]).toEqual([2, null]);
});

test("each change to a posted finding is offered to a person, is said once, and makes no program publish", async () => {
  const { findingId, publish, state, take, last, byProgram } = await startHarness();
  await publish();
  const changes: [Triage, RegExp][] = [
    [{ type: "edit", findingId, edit: { body: "Try a partial one." } }, /### Changed since[^]*Try a partial one/],
    [{ type: "edit", findingId, edit: null }, /### Changed since[^]*#### P2 · Nothing tests/],
    [{ type: "edit", findingId, edit: { priority: "P3" } }, /\*\*P3\*\* Nothing tests refunds · was P2 · \[/],
    [{ type: "confirm", findingId }, /refunds · now confirmed/],
    [{ type: "resolve", findingId }, /### Fixed since.*\n\n.*Nothing tests refunds/],
    [{ type: "reopen", findingId }, /refunds · \*\*reopened/],
    [{ type: "dismiss", findingId }, /### Dismissed since.*\n\n.*Nothing tests refunds/],
    [{ type: "reopen", findingId }, /refunds · \*\*reopened/],
  ];
  for (const [step, said] of changes) {
    await take(step);
    expect(await state()).toMatchObject({ action: "update", onlyHeldBack: false });
    expect((await byProgram()).started).toBe(false);
    await publish();
    expect(await last()).toMatch(said);
    expect((await state()).action).toBeNull();
  }
});

test("an edit that is taken back needs no update, and one of a publication that kept no record does", async () => {
  const { passId, findingId, publish, state, take, last } = await startHarness();
  await publish();
  await take({ type: "edit", findingId, edit: { title: "Test a refund" } });
  await take({ type: "edit", findingId, edit: null });
  expect((await state()).action).toBeNull();
  await db().publication.updateMany({ where: { passId }, data: { said: Prisma.DbNull } });
  await take({ type: "edit", findingId, edit: { title: "Test a refund" } });
  await publish();
  expect(await last()).toContain("#### P2 · Test a refund");
  expect(await last()).not.toContain("#### P0");
});

test("another rank is no news, and a checker's correction is", async () => {
  const p1 = (title: string) => addFinding(title, { priority: "P1" });
  const { caller, passId, pull, findings, publish, state } = await startPublishHarness([p1("Alpha"), p1("Omega")]);
  const [first = "", second = ""] = findings.map(({ id }) => id);
  await invoke(caller, "triageReview", { passId, steps: [{ type: "confirm", findingId: first }] });
  await publish();
  await db().filing.update({ where: { id: first }, data: { leadRank: { position: 1, chosen: false } } });
  await db().filing.update({ where: { id: second }, data: { leadRank: { position: 0, chosen: true } } });
  expect((await loadAssessment(db(), passId))?.verdict.reasons).toMatchObject([{ findingId: second }, {}]);
  expect((await state()).action).toBeNull();

  await db().opinion.updateMany({ where: { filingId: first }, data: { correction: "Only on retry." } });
  await publish();
  expect((await pull.reviews()).at(-1)?.body).toMatch(/### Changed since[^]*\*\*Correction\*\* by .*: Only on retry/);
  expect((await state()).action).toBeNull();
});

test("programs and pipeline comments follow the policy's layout, and changing it offers no update", async () => {
  const vague = addFinding("The name is vague", {
    priority: "P3",
    file_path: "pay.js",
    original_code: "const fee = 1;",
  });
  const { caller, passId, pull, pullRequestId, work, preview, drive, state } = await startPublishHarness([
    BLOCKER,
    vague,
  ]);
  expect((await preview()).writes).toMatchObject([{ comments: [{}, {}] }]);
  await invoke(caller, "updatePolicy", { layout: "up_front_inline" });
  expect((await preview({ layout: "all_inline" })).writes).toMatchObject([{ comments: [{}, {}] }]);
  const sent = await invoke(caller, "publishSelection", { passId, selection: "all_open", approveOnShip: false });
  await drive(sent.publicationId);
  const folded = expect.stringMatching(/<summary>More findings: 1 P3<[^]*The name is vague/);
  expect(await pull.reviews()).toMatchObject([{ comments: [{ line: 2 }], body: folded }]);

  await invoke(caller, "updatePolicy", { layout: "all_inline" });
  expect((await state()).action).toBeNull();
  await invoke(caller, "updatePolicy", { layout: "up_front_inline" });
  await work((await invoke(caller, "runPipeline", { pipeline: "cross_review", pullRequestId })).runId);
  expect(await pull.issueComments()).toMatchObject([{ body: folded }]);
});

test("a rewording lasts through updates, passes and comments, until the finding itself is edited", async () => {
  const { caller, pull, pullRequestId, blockerId, findingId, review, work, preview, publish, take, last } =
    await startHarness();
  const [kind, held] = [
    { title: "Charge it once", body: "Kindly." },
    { title: "Add a test", body: "Please." },
  ];
  await publish({ unticked: [findingId], rewordings: { [blockerId]: kind, [findingId]: held } });
  expect((await preview()).candidates).toMatchObject([{ title: "Nothing tests refunds", rewording: held }]);
  await publish({ ticked: [findingId] });
  expect(await last()).toMatch(/Charge it once[^]*Add a test[^]*Please\./);
  expect(await last()).not.toMatch(/charged twice|Changed since/);
  await take({ type: "edit", findingId, edit: { title: "Refunds need a test" } });
  await publish();
  expect(await last()).toMatch(/#### P2 · Refunds need a test[^]*Please\./);

  const { passId } = await review("light");
  const later = JSON.stringify((await invoke(caller, "previewPublication", { passId })).writes);
  expect(later).toContain("Charge it once");
  expect(later).not.toMatch(/charged twice|Changed since/);
  await work((await invoke(caller, "runPipeline", { pipeline: "cross_review", pullRequestId })).runId);
  expect((await pull.issueComments())[0]?.body).toContain("P0 bug: Charge it once");
});

test("the walkthrough can be left out, and sent later in a person's own words", async () => {
  const { caller, passId, review, publish, state, last } = await startHarness();
  await publish({ sendWalkthrough: false });
  expect(await last()).not.toContain("Walkthrough");
  expect(await state()).toMatchObject({ action: "update", onlyHeldBack: true });
  await publish({ sendWalkthrough: true, walkthrough: `Mine, @all. ghp_${"a1B2c3D4e5F6".repeat(3)}` });
  expect(await last()).toMatch(/Walkthrough[^]*Mine, @\u200ball/);
  expect(await last()).not.toMatch(/lead's words|a1B2c3/);
  expect((await state()).action).toBeNull();

  const next = await review("light");
  expect(next.passId).not.toBe(passId);
  const { walkthrough } = await invoke(caller, "previewPublication", { passId: next.passId });
  expect(walkthrough).toMatchObject({ own: "The lead's words.", text: expect.stringMatching(/^Mine/), send: true });
});
