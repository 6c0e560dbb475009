import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { fixtureRepo, temporaryDir } from "@/lib/git/testing/fixture-repo";
import { startShop } from "@/lib/sample/github/testing/shop";
import { editFile, fixAnswers, submitFix } from "@/lib/sample/testing/fix-script";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { hasSandbox } from "@/lib/sandbox/testing/has-sandbox";
import { reviewer } from "./testing/run-review";

const FEES = "fee() { echo -1; }\n\n\ntax() { echo -2; }\n";
const TEST = {
  path: "fee.test.sh",
  content: '. ./fees.sh\n[ "$(fee)" -gt 0 ] || { echo "the fee was $(fee)"; exit 1; }\n',
  command: "sh run.sh",
  arguments: ["fee.test.sh"],
  failure_text: "the fee was -1",
};
const WITH_TESTS = {
  ".control-center.yml": "test: sh run.sh\n",
  "run.sh": 'for file in ${1:-*.test.sh}; do sh "$file" || exit 1; done\n',
  "other.test.sh": "true\n",
};
const FEE = addFinding("The fee is negative", {
  file_path: "fees.sh",
  original_code: "fee() { echo -1; }",
  priority: "P0",
});
const TAX = addFinding("Taxes are paid out", { file_path: "fees.sh", original_code: "tax() { echo -2; }" });

async function setUp(base: Record<string, string>, findings: (typeof FEE)[]) {
  const repo = fixtureRepo({ README: "", ...base });
  repo.write({ "fees.sh": FEES });
  repo.git("add", "fees.sh");
  const coder = { fee: "1" };
  const script = panelScript({
    review: ({ prompt }) => ({ calls: [...(prompt.includes("Since the last review") ? [] : findings), finish()] }),
    ...fixAnswers([], TEST),
    fix: ({ turn, prompt }) => {
      const edit = prompt.includes("Taxes are") ? editFile("fees.sh", "-2", "2") : editFile("fees.sh", "-1", coder.fee);
      return { calls: [turn === 1 && !prompt.includes("The tests fail") ? edit : submitFix()] };
    },
  });
  const read = (path: string) => readFileSync(join(repo.dir, path), "utf8");
  return { repo, read, coder, review: await reviewer(script, { repo: repo.dir }) };
}

test.runIf(hasSandbox)("a bug is proven once, fixed only by a patch that passes, and closed by its test", async () => {
  const { repo, read, coder, review } = await setUp(WITH_TESTS, [
    addFinding(FEE.arguments.title, { ...FEE.arguments, suggested_code: "fee() { echo 1; }" }),
  ]);
  const proven = await review({ prove: true });
  const [{ id, ...finding }] = proven.json.findings;
  expect(finding).toMatchObject({ status: "consensus-ready", proof: { label: "reproduced" } });
  expect(proven.stderr).toMatch(/Proving \w{7}: The fee is negative[^]*Reproduced\./);
  expect(proven.json.usage.agents).toContainEqual(expect.objectContaining({ agent: "prover" }));
  for (const format of ["text", "markdown", "sarif", "prompt"] as const)
    expect(await review({ format })).toMatchObject({ turns: [], stdout: expect.stringContaining("Reproduced") });

  coder.fee = "0";
  const failing = await review({ prove: true, fix: true, yes: true, finding: [id.slice(0, 7)] });
  expect(failing.turns.filter(({ task }) => task === "prove")).toEqual([]);
  expect([failing.json.fixes[0].label, read("fees.sh")]).toEqual(["tests_fail", FEES]);

  coder.fee = "1";
  const fixed = await review({ fix: true, yes: true });
  expect(fixed).toMatchObject({ exitCode: 1, json: { fixes: [{ label: "proven", finding_ids: [id] }] } });
  expect(repo.git("status", "--short")).toBe("AM fees.sh\n?? fee.test.sh");
  expect((await review({ sandbox: true })).json.findings).toMatchObject([
    { status: "resolved", past: { check: { result: { summary: expect.stringContaining("now passes") } } } },
  ]);
});

test("what is missing or mistyped is said before a model is asked", async () => {
  const { review } = await setUp({}, [FEE]);
  await expect(review({ prove: true })).rejects.toMatchObject({ code: "not_configured" });
  await expect(review({ fix: true, finding: ["abc1234"] })).rejects.toThrow("--finding abc1234 is neither");
  await expect(review({ yes: true })).rejects.toThrow("--yes answers");
  await expect(review({ staged: true, head: "HEAD" })).rejects.toThrow("--staged reviews the index");
  expect((await review()).json.memory.remembered).toBe(false);
});

test("a patch is applied only after a yes, and two go into one file", async () => {
  const { repo, read, review } = await setUp({}, [FEE, TAX]);
  const stdin = vi.spyOn(process, "stdin", "get").mockReturnValue(new PassThrough() as never);
  const unasked = await review({ fix: true, finding: ["./fees.sh"] });
  expect(unasked.stderr).toMatch(/No test will check[^]*\+fee\(\) \{ echo 1; \}[^]*Not run\.[^]*no terminal to ask at/);
  expect(read("fees.sh")).toBe(FEES);
  repo.git("apply", "--check", /as (\S+\.patch)/.exec(unasked.stderr)![1]);

  const terminal = Object.assign(new PassThrough(), { isTTY: true });
  stdin.mockReturnValue(terminal as never);
  const { isTTY } = process.stderr;
  process.stderr.isTTY = true;
  onTestFinished(() => void (process.stderr.isTTY = isTTY));
  const answers = ["\n", "Y\n", "yes\n", "y\n"];
  terminal.on("newListener", (event) => event === "data" && setImmediate(() => terminal.write(answers.shift())));
  await review({ fix: true });
  expect(read("fees.sh")).toBe(FEES.replace("-2", "2"));

  repo.write({ "fees.sh": FEES });
  expect((await review({ fix: true, fresh: true })).stderr).toContain("does not cover the other edits to fees.sh");
  expect([read("fees.sh"), repo.git("show", ":fees.sh")]).toEqual([FEES.replaceAll("-", ""), FEES.trim()]);
});

test("a pull request is not remembered, and its patch is saved where it is not checked out", async () => {
  const { standIn, token } = await startShop();
  vi.stubEnv("GITHUB_API_URL", standIn.apiUrl);
  vi.stubEnv("GH_TOKEN", token);
  const script = panelScript({
    review: () => ({ calls: [addFinding("Wrong", { file_path: "cart.ts", original_code: "changed 10" }), finish()] }),
    ...fixAnswers([editFile("cart.ts", "changed 10", "mended 10")]),
  });
  const repo = fixtureRepo({ README: "" });
  const artifacts = temporaryDir();
  const review = await reviewer(script, { repo: repo.dir, fix: true, yes: true, artifacts });
  const { stderr, json } = await review({}, "acme/shop#1");
  const [, saved = ""] = /not the one that is checked out.* as (\S+)/.exec(stderr) ?? [];
  expect(saved.startsWith(artifacts) && readFileSync(saved, "utf8")).toContain("+mended 10");
  expect([json.memory, existsSync(join(repo.dir, "cart.ts"))]).toEqual([undefined, false]);
});
