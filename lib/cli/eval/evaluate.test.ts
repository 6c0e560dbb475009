import { describe, expect, it } from "vitest";
import { temporaryDir } from "@/lib/git/testing/fixture-repo";
import { addFinding, WRONG_KEY } from "@/lib/sample/testing/panel-script";
import { evalHarness, rule, say, speakerOf, type Answers } from "./testing/eval-harness";

const isBuggy = (prompt: string) => prompt.includes("Total the cart");

/** The engine finds the first bug and guesses the second; the baseline finds only the second. */
const answers = (): Answers => ({
  engine: ({ prompt }) =>
    isBuggy(prompt)
      ? say(
          addFinding("The total is negative", { priority: "P0" }),
          addFinding("Rounding loses cents"),
          addFinding("Please confirm that tax applies", { priority: "P2" }),
        )
      : say(addFinding("Notes crash the shop")),
  baseline: ({ prompt }) => (isBuggy(prompt) ? say(addFinding("Tax is dropped", { priority: "P2" })) : say()),
  judge: ({ prompt }) => {
    if (!isBuggy(prompt)) return rule([], [["F1", "wrong"]]);
    if (prompt.includes("Tax is dropped"))
      return rule([
        ["B1", "missed"],
        ["B2", "found", "F1"],
      ]);
    return rule(
      [
        ["B1", "found", "F1"],
        ["B2", "guessed", "F3"],
      ],
      [["F2", "plausible"]],
    );
  },
});

describe("eval", () => {
  it("counts facts, guesses, unmatched findings and false alarms apart", async () => {
    const { code, report } = await (await evalHarness(answers())).run({ parallel: 2 });
    expect(code).toBe(0);
    expect(report).toMatchObject({ incomplete: false, matching: "model-judged", comparison: null });
    expect(report.setups[0].totals).toMatchObject({
      recall: { count: 1, of: 2 },
      recall_up_front: { count: 1, of: 2 },
      guessed: { count: 1, of: 2 },
      unmatched_per_pr: { count: 2, value: 1 },
      wrong_per_pr: { count: 1, value: 0.5 },
      false_alarms: { count: 1, of: 1 },
    });
    expect(report.setups[0].totals.tokens_per_pr.value).toBeGreaterThan(0);
  });

  it("compares two set-ups, with a judge that cannot tell them apart", async () => {
    const { run } = await evalHarness(answers());
    const { text, requests } = await run({ setup: ["level=light", "baseline"], format: "text" });
    expect(text).toMatch(/Only A found 1 bug\n +buggy B1 cart.ts:1\n +Only B found 1 bug\n +buggy B2 cart.ts\n/);
    expect(text).toContain("found     B2 cart.ts (F1, further down)");
    // One label is found up front and one is only guessed, beside two findings that state no label.
    expect(text).toMatch(/Precision up front +1 of 3,.*\n +F1 up front +40 /);
    expect(text).toMatch(/Found by engineer +1 bug \(1 alone\), in 4 findings/);
    expect(text).toMatch(/judged wrong +\+0.50 \[0.00 to \+1.00\]/);
    expect(text).toContain("Matching is model-judged");

    const sentTo = (speaker: string) => requests.filter((request) => speakerOf(request) === speaker);
    expect(sentTo("baseline").map(({ tools }) => tools)).toEqual(Array(2).fill(["add_review_node", "finish"]));
    expect(sentTo("judge")).toHaveLength(3);
    expect(JSON.stringify(sentTo("judge").map(({ messages }) => messages))).not.toMatch(/baseline|engineer|level=/);
  });

  it("keeps labels and later commits from the engine, even when the base has moved past the head", async () => {
    const reads = ["head", "base"].flatMap((at) => [
      { name: "read_file", arguments: { path: "cart.ts", at } },
      { name: "list_files", arguments: { at } },
      { name: "search_code", arguments: { query: "export", at } },
      { name: "file_history", arguments: { path: "cart.ts", at } },
    ]);
    const { run, cases, commits } = await evalHarness({
      engine: ({ turn }) => (turn === 1 ? { calls: reads } : undefined),
    });
    cases[0] = { ...cases[0], base: commits.moved };

    const sent = JSON.stringify((await run({ case: ["buggy"] })).requests.map(({ body }) => body));
    for (const seen of ["Total the cart", "Rework the total", "UNTOUCHED"]) expect(sent).toContain(seen);
    expect(sent).not.toMatch(/LATER|LABEL/);
  });

  it("asks no judge when there is nothing to judge", async () => {
    const { run } = await evalHarness({
      engine: ({ prompt }) => (isBuggy(prompt) ? say() : say(addFinding("A nit", { priority: "P3" }))),
    });
    const { speakers, report } = await run();
    expect(speakers).toEqual(["engine", "engine"]);
    expect(report.setups[0].totals).toMatchObject({ recall: { count: 0, of: 2 }, false_alarms: { count: 0, of: 1 } });
  });

  it("sends a judgement with gaps back to the judge", async () => {
    let complaint = "";
    const { run } = await evalHarness({
      ...answers(),
      judge: (turn) => {
        if (turn.turn === 1) return rule([["B1", "found", "F9"]]);
        complaint = turn.toolResults.join();
        return answers().judge?.(turn);
      },
    });
    expect((await run({ case: ["buggy"] })).code).toBe(0);
    expect(complaint).toMatch(/B2 needs exactly one entry.*no finding F9.*F1 needs exactly one entry in unmatched/);
  });

  it.each([
    ["the engine fails", { engine: () => WRONG_KEY }, [], "review_incomplete"],
    ["the baseline fails", { baseline: () => WRONG_KEY }, ["baseline"], "review_incomplete"],
    ["the judge fails", { judge: () => WRONG_KEY }, [], "judge_failed"],
    ["the judge rules on nothing", { judge: () => say() }, [], "judge_failed"],
  ])("scores nothing when %s, and retries it on the next run", async (_what, fault, setup, status) => {
    const script = { ...answers(), ...fault };
    const { run } = await evalHarness(script);
    // The clean case, which would otherwise count as one with no false alarm.
    const options = { setup, out: temporaryDir(), case: ["clean"] };
    const { code, report } = await run(options);
    expect(code).toBe(2);
    expect(report.setups[0].cases).toMatchObject([{ status, failure: expect.stringMatching(/\w/) }]);
    expect(report.setups[0].totals).toMatchObject({ scored_cases: 0, false_alarms: null });

    Object.assign(script, answers());
    expect((await run(options)).code).toBe(0);
  });

  it("goes on past a case that cannot be opened or holds no change", async () => {
    const { run, cases, commits } = await evalHarness(answers());
    cases.splice(
      0,
      1,
      { ...cases[1], id: "lost", head: "1".repeat(40) },
      { ...cases[1], id: "swapped", base: commits.fix },
    );
    const { code, text } = await run({ format: "text" });
    expect(code).toBe(2);
    expect(text).toMatch(/lost: REVIEW INCOMPLETE.*1{40}/);
    expect(text).toMatch(/swapped: REVIEW INCOMPLETE.*base comes before head/);
    expect(text).toMatch(/Cases scored +1 of 3/);
  });

  it("adds up separate runs, and repeats only what a change affects", async () => {
    const { run, cases } = await evalHarness(answers());
    const out = temporaryDir();
    expect(await run({ out, case: ["buggy"], judge: false })).toMatchObject({ code: 0, speakers: ["engine"] });
    expect((await run({ out, case: ["clean"] })).speakers).toEqual(["engine", "judge"]);
    const total = await run({ out });
    expect(total.speakers).toEqual(["judge"]);
    expect(await run({ out })).toMatchObject({ requests: [], text: total.text });

    cases[0] = { ...cases[0], bugs: [{ description: "Reworded." }, { description: "This too." }] };
    expect((await run({ out })).speakers).toEqual(["judge"]);
    expect((await run({ out, setup: ["effort=low"], case: ["clean"] })).speakers).toEqual(["engine", "judge"]);
  });

  it("loses no finished review to an interrupt", async () => {
    const interrupt = new AbortController();
    const script: Answers = { ...answers(), judge: () => void interrupt.abort() };
    const { run } = await evalHarness(script);
    const out = temporaryDir();
    await expect(run({ out }, interrupt.signal)).rejects.toThrow(/abort/);
    Object.assign(script, answers());
    expect((await run({ out, case: ["buggy"] })).speakers).toEqual(["judge"]);
  });
});
