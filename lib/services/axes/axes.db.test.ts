import { expect, test } from "vitest";
import { lintResult, sarifLog } from "@/lib/checks/sarif/testing/sarif-log";
import { db } from "@/lib/db/client";
import { ordersSpec } from "@/lib/sample/testing/orders-spec";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";

const entriesOf = ({ axes }: { axes: { axis: string; entries?: { id: string }[] }[] }, name: string) =>
  axes.find(({ axis }) => axis === name)?.entries?.map(({ id }) => id) ?? [];

test("a decision lasts while the change is the same, and a replaced pass keeps its own", async () => {
  const harness = await startReviewHarness({
    base: { "api.yml": ordersSpec("item") },
    pull: { title: "Require a size", files: { "api.yml": ordersSpec("item", "size") } },
  });
  const { caller, pull } = harness;
  const first = await harness.review("light");
  const keys = entriesOf(first, "api_contract");
  expect([first.verdict.outcome, keys.length]).toEqual(["block", 1]);
  const decide = (passId: string, outcome: "approved" | "waived" | null) =>
    invoke(caller, "decide", { passId, keys, outcome, reason: "Yes" });
  await expect(decide(first.passId, "waived")).rejects.toThrow("approved or rejected");
  await expect(
    invoke(caller, "decide", { passId: first.passId, keys: ["coverage"], outcome: "waived" }),
  ).rejects.toThrow("no longer report");
  await decide(first.passId, "approved");
  expect(await db().pass.findUnique({ where: { id: first.passId } })).toMatchObject({ verdict: { outcome: "ship" } });

  await pull.push({ files: { "api.yml": `# Reworded\n${ordersSpec("size", "item")}` } });
  const second = await harness.review("light");
  expect(second.verdict.outcome).toBe("ship");
  await decide(second.passId, null);
  expect((await harness.assessment(second.passId)).verdict.outcome).toBe("block");
  expect((await harness.assessment(first.passId)).verdict.outcome).toBe("ship");
});

test("a linter's findings keep their identity across pushes, and running the checks again asks no model", async () => {
  const harness = await startReviewHarness();
  const { caller, pull, model } = harness;
  await invoke(caller, "updatePolicy", { gates: ["static_analysis"] });
  const { passId, verdict } = await harness.review("light");
  expect(verdict).toMatchObject({ outcome: "hold", incomplete: true });

  const upload = (id: string, ...lines: number[]) =>
    invoke(caller, "uploadSarif", { passId: id, sarif: sarifLog(lines.map((line) => lintResult("pay.js", line))) });
  await upload(passId, 1, 2, 3);
  expect(await upload(passId, 1, 2, 3)).toEqual({ tools: ["ESLint"], results: 3, kept: 2 });
  const asked = model.requests.length;
  await invoke(caller, "rerunChecks", { passId });
  await harness.work(passId);
  const linted = await harness.assessment(passId);
  expect([linted.verdict.outcome, model.requests.length]).toEqual(["block", asked]);
  expect(linted.findings.map(({ author }) => author)).toMatchObject([
    { kind: "tool", name: "ESLint" },
    { kind: "tool" },
  ]);

  await pull.push({ files: { "pay.js": "const fee = 1;\nconst refund = f;\ncharge(fee);\nrefund(fee);\n" } });
  const next = await harness.review("light");
  await upload(next.passId, 3);
  expect((await harness.assessment(next.passId)).findings).toMatchObject([
    { id: linted.findings[0]?.id, status: "open", lines: { start: 3 } },
    { id: linted.findings[1]?.id, status: "resolved" },
  ]);
});

test("an empty, a refused or an overflowing log never passes the linters' gate", async () => {
  const harness = await startReviewHarness();
  await invoke(harness.caller, "updatePolicy", { gates: ["static_analysis"] });
  const { passId } = await harness.review("light");
  const upload = (sarif: string | null) => invoke(harness.caller, "uploadSarif", { passId, sarif });
  const verdict = async () => (await harness.assessment(passId)).verdict;

  await upload('{ "version": "2.1.0", "runs": [] }');
  expect(await verdict()).toMatchObject({ outcome: "hold", incomplete: true });
  for (const refused of ["{", null]) {
    await upload(sarifLog([]));
    expect((await verdict()).outcome).toBe("ship");
    await expect(upload(refused)).rejects.toThrow("The upload is");
    expect(await verdict()).toMatchObject({ outcome: "hold", reasons: [{ text: expect.stringContaining("refused") }] });
  }

  const errors = Array.from({ length: 501 }, () => lintResult("pay.js", 2));
  expect(await upload(sarifLog([lintResult("pay.js", 2, { level: "warning" }), ...errors]))).toMatchObject({
    kept: 500,
  });
  expect(await verdict()).toMatchObject({
    outcome: "block",
    counts: { P2: 500, P3: 0 },
    reasons: [{ text: expect.stringMatching(/501 errors on changed lines.*leaves out 2 of ESLint/) }],
  });
});
