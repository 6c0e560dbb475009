import { expect, test } from "vitest";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { FILE_FORMATS } from "@/lib/review/report/render-export";
import { sarifErrors } from "@/lib/review/report/testing/sarif-schema";
import { fakeToken } from "@/lib/secrets/testing/fake-secrets";
import { startPublishHarness } from "@/lib/services/publishing/testing/publish-harness";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { cancel } from "@/lib/services/testing/runs";

test("a viewer exports a review, with secrets redacted, and a stranger cannot", async () => {
  const { caller, passId, findings, workspace } = await startPublishHarness();
  const edit = { title: `Leaks ${fakeToken}`, body: fakeToken };
  await invoke(caller, "triageReview", { passId, steps: [{ type: "edit", findingId: findings[0].id, edit }] });
  const { caller: viewer } = await seedMember(workspace.id, "viewer");
  const files = await Promise.all([
    ...FILE_FORMATS.map((format) => invoke(viewer, "exportReview", { passId, format })),
    invoke(viewer, "exportPrompt", { passId }),
  ]);
  expect(files.map(({ name }) => name)).toEqual([
    ...["md", "json", "sarif"].map((extension) => `review-acme-shop-1-pass-1.${extension}`),
    "prompt-acme-shop-1-pass-1.md",
  ]);
  for (const { text } of files) {
    expect(text).toContain("Leaks");
    expect(text).not.toContain(fakeToken.slice(4));
  }
  expect(sarifErrors(files[2].text)).toEqual([]);

  const { caller: stranger } = await seedWorkspace();
  await expect(invoke(stranger, "exportReview", { passId, format: "json" })).rejects.toThrow("no such review");
  await expect(invoke(stranger, "exportPrompt", { passId })).rejects.toThrow("no such review");
});

test("a replaced pass is exported as it stood", async () => {
  const { caller, passId, findings, pull, review } = await startPublishHarness();
  await pull.push({ files: { "notes.md": "Notes\n" } });
  const second = await review("light");
  const findingId = findings[0].id;
  await invoke(caller, "triageReview", { passId: second.passId, steps: [{ type: "dismiss", findingId }] });
  const json = async (id: string) =>
    JSON.parse((await invoke(caller, "exportReview", { passId: id, format: "json" })).text);
  expect(await json(passId)).toMatchObject({ verdict: "block", pull_request: { pass: 1, stale: true } });
  expect(await json(second.passId)).toMatchObject({ verdict: "ship", pull_request: { pass: 2, stale: false } });
  await expect(invoke(caller, "exportPrompt", { passId: second.passId, findingId })).rejects.toThrow("not open");
});

test("a pass that never began is not exported as clean", async () => {
  const { caller, pullRequestId } = await startReviewHarness();
  const { passId } = await invoke(caller, "startReview", { pullRequestId });
  const json = async () => JSON.parse((await invoke(caller, "exportReview", { passId, format: "json" })).text);
  expect(await json()).toMatchObject({ state: "running", verdict: "hold", incomplete: true });
  await cancel(caller, passId);
  expect(await json()).toMatchObject({ state: "cancelled", verdict: "hold", incomplete: true });
});
