import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { AppError } from "@/lib/app-error";
import { MemoryStore } from "@/lib/engine/memory-store";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { modelConfigSchema } from "@/lib/model/config";
import { connectModel } from "@/lib/model/connect-model";
import type { Checkout } from "@/lib/ports/checkout";
import type { Finding } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { mayCommitUnseen } from "@/lib/review/fix";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { filing, ledger } from "@/lib/review/testing/ledgers";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import type { Script } from "@/lib/sample/model/script";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { sampleScript } from "@/lib/sample/sample-script";
import { discountCodes } from "@/lib/sample/shop/discount-codes";
import { editFile, fixAnswers, judgePatch, submitFix } from "@/lib/sample/testing/fix-script";
import { panelScript } from "@/lib/sample/testing/panel-script";
import { openSandbox } from "@/lib/sandbox/open-sandbox";
import { hasSandbox } from "@/lib/sandbox/testing/has-sandbox";
import { writeFix, type FixJob } from "./write-fix";

const testOf = (call: string, expected: number) =>
  `const got = require("../fee.js").${call};\nif (got !== ${expected}) throw new Error("the fee was " + got);\n`;
const DRAFT = {
  path: "test/refund.test.js",
  content: testOf("fee(-5)", 0),
  command: "sh run.sh",
  arguments: ["test/refund.test.js"],
  failure_text: "the fee was -10",
};
const FROZEN = {
  path: DRAFT.path,
  content: DRAFT.content,
  command: `sh run.sh ${DRAFT.path}`,
  failureText: DRAFT.failure_text,
};
const MEND = editFile("fee.js", "n * 2", "Math.max(0, n * 2)");
const BREAK = editFile("fee.js", "n * 2", "0 * 0 + 0");

const findingOf = (id: string, fields = {}): Finding => ({
  ...deriveFindings(ledger([filing(id, "qa", { path: "fee.js" })]), "balanced").findings[0]!,
  ...fields,
});
const PROVED = findingOf("a", { proof: { label: "reproduced", test: FROZEN } });

let checkout: Checkout;
beforeAll(async () => {
  checkout = await checkoutOfChange(
    {
      ".control-center.yml": "test: sh run.sh\n",
      "run.sh": 'for file in ${1:-test/*.js}; do node "$file" || exit 1; done\n',
      "test/fee.test.js": testOf("fee(2)", 4),
    },
    { "fee.js": "exports.fee = (n) => n * 2;\n" },
  );
});

async function jobWith(script: Script, fields: Partial<FixJob> = {}) {
  const server = await startScriptedModel(script);
  onTestFinished(() => server.close());
  const model = connectModel(async () => modelConfigSchema.parse({ baseUrl: server.baseUrl, model: SCRIPTED_MODEL }));
  const stages: string[] = [];
  const job: FixJob = {
    findings: [PROVED],
    checkout,
    sandbox: () => openSandbox({ cacheKey: "fix" }),
    store: new MemoryStore(),
    settings: runSettingsSchema.parse({ level: "balanced", title: "A change", description: "" }),
    modelFor: () => model,
    signal: new AbortController().signal,
    onStage: (stage) => void stages.push(stage),
    ...fields,
  };
  return { job, stages, turns: () => server.requests.map(readAgentTurn) };
}

describe.skipIf(!hasSandbox)("with a sandbox", () => {
  test("the prover's test joins the patch, and a coder that breaks the suite hears of it and mends it", async () => {
    const script = panelScript({
      ...fixAnswers([], DRAFT),
      fix: ({ turn, prompt }) => {
        const edit = prompt.includes("the fee was 0") ? editFile("fee.js", "0 * 0 + 0", "Math.max(0, n * 2)") : BREAK;
        return { calls: [turn === 1 ? edit : submitFix()] };
      },
    });
    const { job, stages } = await jobWith(script, { findings: [findingOf("a")] });
    const fix = await writeFix(job);

    expect(fix.label).toBe("proven");
    expect(fix.edits).toEqual({ [DRAFT.path]: DRAFT.content, "fee.js": "exports.fee = (n) => Math.max(0, n * 2);\n" });
    expect(fix.runs.map(({ exitCode }) => exitCode)).toEqual([1, 0, 0, 0]);
    expect(mayCommitUnseen(fix)).toBe(true);
    expect(stages).toEqual(["baseline", "proving", "coding", "testing", "coding", "testing", "reading"]);
  });

  test("a suite that fails once with the patch and then passes does not fail the patch, and that is said", async () => {
    const real = await openSandbox({ cacheKey: "fix" });
    let flakes = 1;
    const run: typeof real.run = async (job, signal) => {
      const result = await real.run(job, signal);
      const isFlake = job.command === "sh run.sh" && job.files?.["fee.js"] && flakes-- > 0;
      return isFlake ? { ...result, exitCode: 1 } : result;
    };
    const { job } = await jobWith(panelScript(fixAnswers([MEND])), { sandbox: async () => ({ ...real, run }) });
    const fix = await writeFix(job);

    expect(fix.label).toBe("proven");
    expect(fix.reason).toContain("a test may be flaky");
    expect(fix.runs.map(({ exitCode }) => exitCode).slice(-2)).toEqual([1, 0]);
  });

  test("the finding's test cannot be changed, and a patch that leaves it failing says so", async () => {
    const edits = [editFile(DRAFT.path, "!== 0", "!== -10"), editFile("fee.js", "n * 2", "n + n")];
    const { job, turns } = await jobWith(panelScript(fixAnswers(edits)));
    const fix = await writeFix(job);

    expect(turns()[1]?.toolResults[0]).toContain("the test that the fix must pass");
    expect(fix.label).toBe("tests_fail");
    expect(fix.edits[DRAFT.path]).toBe(DRAFT.content);
  });

  test("deleting a test in the way is named, and is not proven", async () => {
    const edits = [BREAK, { name: "delete_file", arguments: { path: "test/fee.test.js" } }];
    const fix = await writeFix((await jobWith(panelScript(fixAnswers(edits)))).job);

    expect(fix.label).toBe("tests_pass");
    expect(fix.reason).toContain("It deletes the existing test file test/fee.test.js.");
  });

  test("a suite that does not reach the finding's part of the repository vouches for nothing", async () => {
    const elsewhere = { ...FROZEN, path: "web/refund.test.js", command: "node web/refund.test.js" };
    const findings = [findingOf("a", { proof: { label: "reproduced", test: elsewhere } })];
    const fix = await writeFix((await jobWith(panelScript(fixAnswers([MEND])), { findings })).job);

    expect(fix).toMatchObject({ label: "not_run", findings: [{ outcome: "proven" }], suite: { outcome: "unknown" } });
  });

  test("one finding without a test keeps the whole from being proven", async () => {
    const { job } = await jobWith(panelScript(fixAnswers([MEND])), { findings: [PROVED, findingOf("b")] });
    const fix = await writeFix(job);

    expect(fix.findings.map(({ outcome }) => outcome)).toEqual(["proven", "untested"]);
    expect(fix.label).toBe("tests_pass");
  });
});

describe("without a sandbox", () => {
  const sandbox = () => Promise.reject(new AppError("not_configured", "The sandbox is off."));

  test("a read sees the edit that came before it in the same turn", async () => {
    const read = { name: "read_file", arguments: { path: "fee.js" } };
    const { job, turns } = await jobWith(panelScript(fixAnswers([read, MEND, read])), { sandbox });
    await writeFix(job);

    const [before, , after] = turns()[1]!.toolResults;
    expect(before).not.toContain("Math.max");
    expect(after).toContain("Math.max");
  });

  test("an objection goes back once, and what stands is shown", async () => {
    const script = panelScript({ ...fixAnswers([MEND]), read_patch: () => judgePatch("object", "It hides refunds.") });
    const { job, stages, turns } = await jobWith(script, { sandbox });
    const fix = await writeFix(job);

    expect(fix).toMatchObject({ label: "not_run", reading: { outcome: "objected", text: "It hides refunds." } });
    expect(fix.reason).toContain("The sandbox is off.");
    expect(Object.keys(fix.edits)).toEqual(["fee.js"]);
    expect(stages.filter((stage) => stage === "revising")).toHaveLength(1);
    expect(turns().findLast(({ role }) => role === "coder")?.prompt).toContain("It hides refunds.");
  });

  test("it stops when told to, and carries on without asking anything twice", async () => {
    const stop = new AbortController();
    const { job, turns } = await jobWith(panelScript(fixAnswers([MEND])), { sandbox });
    const onStage = (stage: string) => (stage === "reading" ? stop.abort() : undefined);
    await expect(writeFix({ ...job, signal: stop.signal, onStage })).rejects.toThrow();

    expect((await writeFix(job)).reading.outcome).toBe("accepted");
    expect(turns().map(({ role }) => role)).toEqual(["coder", "coder", "patch_reader"]);
  });

  test("a coder that changes nothing gives its reason, and no patch", async () => {
    const { job } = await jobWith(panelScript({ fix: () => ({ calls: [submitFix("None", "It is right.")] }) }), {
      sandbox,
    });
    await expect(writeFix(job)).rejects.toThrow("The coder changed nothing. It is right.");
  });

  test("the sample fixes its own finding", async () => {
    const { job } = await jobWith(sampleScript(0), {
      sandbox,
      checkout: await checkoutOfChange({ "README.md": "" }, discountCodes.commits[0]!.files),
      findings: [findingOf("a", { title: "Carts under $20 are quoted below zero with SORRY20" })],
    });
    expect((await writeFix(job)).shownPatch).toContain("+  return Math.max(0, amount - discount.cents);");
  });
});
