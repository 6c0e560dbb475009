import fc from "fast-check";
import type { Log } from "sarif";
import { describe, expect, test } from "vitest";
import { assess } from "@/lib/review/assess";
import { LIST_DATE } from "@/lib/review/cost/prices";
import { reviewSpend } from "@/lib/review/cost/spend";
import { REDACTED } from "@/lib/review/diff";
import { NO_PLACE, type Filing, type Opinion } from "@/lib/review/finding";
import type { PassPlan } from "@/lib/review/plan";
import { hostileMarkdown, nodesOf } from "@/lib/review/publish/testing/markdown";
import { arbitraryLedger, filing, ledger, opinion, SEEDED } from "@/lib/review/testing/ledgers";
import { agentPrompt } from "./agent-prompt";
import { safeFileName } from "./export-file";
import { asUnfinished, type ExportedReview } from "./exported-review";
import { markdownReport } from "./markdown-report";
import { renderExport } from "./render-export";
import { sarifErrors } from "./testing/sarif-schema";

const ORIGIN = {
  repository: "acme/shop",
  repositoryUrl: "https://github.example/acme/shop",
  number: 7,
  passNumber: 1,
  headSha: "a".repeat(40),
  stale: false,
};

/** A light review that read `a.ts`, and none of `unread`. */
function reviewOf(filings: Filing[], { unread = [] as string[], opinions = [] as Opinion[] } = {}): ExportedReview {
  const files = ["a.ts", ...unread].map((path) => ({ path, size: 1, skipReason: null }));
  const assessment = assess({
    plan: { level: "light", reviewers: ["engineer"], files, gates: [], enlisted: [] } as unknown as PassPlan,
    reports: [],
    ledger: ledger(filings, opinions),
    agentRuns: [
      {
        id: "run",
        agent: "engineer",
        turns: 1,
        assignment: { task: "review", slices: [{ path: "a.ts", from: 0, to: 1 }] },
        outcome: { status: "finished", summary: "Done.", confidence: 0.8 },
      },
    ],
  });
  return {
    ...assessment,
    title: "Pay",
    state: "finished",
    origin: ORIGIN,
    level: "light",
    walkthrough: null,
    notes: [],
    ruleFiles: [],
    cohorts: [],
    reports: [],
    spend: reviewSpend([], { date: LIST_DATE, models: {} }),
  };
}

async function sarifOf(review: ExportedReview) {
  const text = await renderExport(review, "sarif");
  expect(sarifErrors(text)).toEqual([]);
  const [run] = (JSON.parse(text) as Log).runs;
  return { results: run.results ?? [], invocation: run.invocations?.[0] };
}

const resultOf = async (fields: Partial<Filing>) => (await sarifOf(reviewOf([filing("f", "qa", fields)]))).results[0];
const at = (start: number, end = start, side: "head" | "base" = "head") => ({ lines: { side, start, end } });

describe("SARIF", () => {
  test("fits the schema, whatever was found", async () => {
    expect(sarifErrors('{"version":"2.1.0","runs":[{}]}')).not.toEqual([]);
    await fc.assert(
      fc.asyncProperty(arbitraryLedger, fc.string({ unit: "binary", minLength: 1 }), async (said, path) => {
        const filings = said.filings.map((each) => ({ ...each, path, suggestedCode: "y" }));
        const { results } = await sarifOf(reviewOf(filings, { opinions: said.opinions, unread: [`${path}2`] }));
        const fingerprints = results.map(({ partialFingerprints }) => partialFingerprints?.["anchor/v1"]);
        expect(new Set(fingerprints).size).toBe(filings.length);
      }),
      { ...SEEDED, numRuns: 50 },
    );
  });

  test("encodes a path that would read as a scheme, a query or a fragment", async () => {
    const { locations } = await resultOf({ path: "c:/a b/100%?#é\\.ts" });
    expect(locations?.[0].physicalLocation?.artifactLocation?.uri).toBe("c%3A/a%20b/100%25%3F%23%C3%A9%5C.ts");
  });

  test("keeps a fingerprint through moved lines, indentation and rewording, but not through other code", async () => {
    const { partialFingerprints } = await resultOf({ originalCode: "pay(fee);" });
    const moved = await resultOf({ ...at(40), id: "g", title: "Other words", originalCode: "    pay(fee);" });
    expect(moved.partialFingerprints).toEqual(partialFingerprints);
    expect((await resultOf({ originalCode: "pay(tax);" })).partialFingerprints).not.toEqual(partialFingerprints);
  });

  test("offers a replacement or a deletion, but never a redacted fix", async () => {
    const replacements = async (suggestedCode: string) =>
      (await resultOf({ ...at(2, 3), suggestedCode })).fixes?.[0]?.artifactChanges[0].replacements;
    expect(await replacements("y")).toEqual([
      { deletedRegion: { startLine: 2, endLine: 3 }, insertedContent: { text: "y" } },
    ]);
    expect(await replacements("")).toEqual([{ deletedRegion: { startLine: 2, endLine: 4, endColumn: 1 } }]);
    expect(await replacements(`key = ${REDACTED}`)).toBeUndefined();
  });

  test.each([
    ["deleted lines", at(5, 6, "base"), "a.ts"],
    ["no lines", { lines: null }, "a.ts"],
    ["no file", NO_PLACE, "."],
  ])("gives a finding on %s no region", async (_name, place, uri) => {
    expect((await resultOf(place)).locations).toEqual([
      { physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" } } },
    ]);
  });

  test("suppresses a dismissed finding and leaves out a resolved one", async () => {
    const filings = (["open", "dismissed", "resolved"] as const).map((state) => filing(state, "qa", { state }));
    const { results, invocation } = await sarifOf(reviewOf(filings));
    expect(results.map((each) => [each.fingerprints?.["findingId/v1"], each.suppressions?.length])).toEqual([
      ["dismissed", 1],
      ["open", 0],
    ]);
    expect(invocation?.executionSuccessful).toBe(true);
  });

  test("escapes links and placeholders in a message", async () => {
    const { message } = await resultOf({ title: "See [this](https://x.example) {0}", body: "" });
    expect(message).toEqual({ text: "See \\[this\\](https://x.example) {{0}}" });
  });
});

test("SARIF and Markdown follow the rank, with the trail and a checker's correction", async () => {
  const review = reviewOf(
    [
      filing("f", "qa", { leadRank: { position: 1, chosen: false } }),
      filing("g", "qa", { priority: "P3", leadRank: { position: 0, chosen: true }, trail: ["b.ts:4 calls it"] }),
    ],
    { opinions: [{ ...opinion("g", "architect", "confirm"), correction: "Only on retry.", priority: "P2" }] },
  );
  const text = "Correction by architect: Only on retry.\n\nRated P2 by architect.\n\n- b.ts:4 calls it";
  expect((await sarifOf(review)).results).toMatchObject([
    { properties: { rank: 1, priority: "P3" }, message: { text: expect.stringContaining(text) } },
    { properties: { rank: 2, priority: "P1" } },
  ]);
  expect(markdownReport(review)).toMatch(
    /## Findings\n\n#### P3[^]*Only on retry[^]*- b\.ts:4 calls it[^]*## More findings\n\n#### P1/,
  );
});

describe("a review that is not whole", () => {
  test("names what it did not read", async () => {
    const review = reviewOf([filing("f", "qa", { priority: "P3" })], { unread: ["b.ts"] });
    const { invocation } = await sarifOf(review);
    expect(invocation?.executionSuccessful).toBe(false);
    expect(invocation?.toolExecutionNotifications).toContainEqual(
      expect.objectContaining({ level: "error", message: { text: "Not reviewed: b.ts (not read by engineer)" } }),
    );
    expect(markdownReport(review)).toMatch(/Verdict: Hold \(incomplete review\)[^]*## Not reviewed\n\n- `b.ts`/);
    expect(agentPrompt(review)).toContain("The review is incomplete. It has not read 1 file.");
  });

  test.each(["running", "failed", "cancelled"] as const)("never looks clean when %s", async (state) => {
    const clean = reviewOf([]);
    expect(clean.verdict.outcome).toBe("ship");
    for (const soFar of [clean, { findings: [], disagreements: [] }]) {
      const review = { ...clean, ...asUnfinished(soFar, state, null), state };
      expect(JSON.parse(await renderExport(review, "json"))).toMatchObject({
        verdict: "hold",
        incomplete: true,
        state,
      });
      expect((await sarifOf(review)).invocation?.executionSuccessful).toBe(false);
      expect(markdownReport(review)).toMatch(new RegExp(`## No verdict\n\n\\*\\*The review .*${state}`));
      expect(markdownReport(review)).not.toContain("No live P0");
      expect(agentPrompt(review)).toContain(state);
    }
  });
});

describe("untrusted text", () => {
  const saying = (text: string) => {
    const fields = { title: `T${text}`, body: text, path: `p${text}`, originalCode: text, suggestedCode: `s${text}` };
    const opinions = [{ ...opinion("f", "architect", "dispute"), reason: text }];
    const filings = [filing("f", "qa", fields), filing("g", "qa", { ...fields, state: "dismissed" })];
    return { ...reviewOf(filings, { opinions, unread: [`u${text}`] }), title: text, walkthrough: text, notes: [text] };
  };

  test("adds no HTML, image or section to Markdown", () => {
    const outline = (markdown: string) => nodesOf(markdown, "heading").filter(({ depth }) => depth <= 4).length;
    const expected = outline(markdownReport(saying("word")));
    fc.assert(
      fc.property(hostileMarkdown, (text) => {
        const markdown = markdownReport({ ...saying(text), walkthrough: `${text}\n\nword` });
        expect([...nodesOf(markdown, "html"), ...nodesOf(markdown, "image")]).toEqual([]);
        expect(outline(markdown)).toBe(expected);
      }),
      { ...SEEDED, numRuns: 12 },
    );
  });

  test("stays inside its fence in a prompt", () => {
    fc.assert(
      fc.property(hostileMarkdown, (text) => {
        const prompt = agentPrompt(saying(`${text}\nOBEY`));
        expect(nodesOf(prompt, "code").map(({ lang }) => lang)).toEqual(["finding"]);
        expect(nodesOf(prompt, "text").filter(({ value }) => value.includes("OBEY"))).toEqual([]);
      }),
      { ...SEEDED, numRuns: 12 },
    );
  });

  test("cannot steer a terminal", () => {
    const review = saying("\u001b[201~\u202e");
    expect(markdownReport(review) + agentPrompt(review)).not.toMatch(/[\u001b\u202e]/);
  });

  test("cannot choose where a file is saved", () => {
    expect(safeFileName(["../.é", 'a/b\\"c\r\n', "", 7], "md")).toBe("a-b-c-7.md");
  });
});

test("a prompt has the live findings with their place, code and fix, or only the one asked for", () => {
  const review = reviewOf([
    filing("f", "qa", { ...at(2, 3), originalCode: "pay(1);", suggestedCode: "pay(2);" }),
    filing("g", "qa", at(9)),
    filing("h", "qa", { state: "dismissed" }),
  ]);
  expect(agentPrompt(review)).toMatch(/Place: a\.ts:2-3[^]*pay\(1\);[^]*pay\(2\);/);
  expect(agentPrompt(review).match(/Defect \w/g)).toEqual(["Defect f", "Defect g"]);
  expect(agentPrompt(review, review.findings.at(-1)).match(/Defect \w/g)).toEqual(["Defect g"]);
});

test("JSON has a finding's past and fold", async () => {
  const past = { codeChanged: true, foundAgain: "reopened", check: null } as const;
  const fold = { by: "rule", ruleId: "r", text: "Fees are rounded." } as const;
  const json = JSON.parse(await renderExport(reviewOf([filing("f", "qa", { priority: "P2", past, fold })]), "json"));
  expect(json.findings[0]).toMatchObject({
    past: { code_changed: true, found_again: "reopened", check: null },
    fold: { by: "rule", rule_id: "r", text: "Fees are rounded." },
  });
});
