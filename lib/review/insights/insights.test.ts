import { describe, expect, test } from "vitest";
import type { Filing, Past } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { filing, ledger } from "@/lib/review/testing/ledgers";
import { costPerAccepted, type PricedUsage } from "./costs";
import { labelledBugs } from "./labelled-bugs";
import { acceptanceRate, tallyFindings } from "./tally";

const findings = tallyFindings([
  {
    agents: ["qa", "engineer"],
    models: ["m", "m"],
    category: "security",
    fate: "accepted",
    dismissReason: null,
    count: 2,
  },
  { agents: ["qa"], models: [null], category: "security", fate: "dismissed", dismissReason: "wrong", count: 6 },
  { agents: ["qa"], models: ["m"], category: "stability", fate: "undecided", dismissReason: null, count: 10 },
]);

test("a merged finding counts once in the total, and once for each agent and model", () => {
  expect(findings.total).toEqual({ accepted: 2, dismissed: 6, undecided: 10 });
  expect(findings.byAgent).toMatchObject([
    { name: "qa", accepted: 2 },
    { name: "engineer", accepted: 2 },
  ]);
  expect(findings.byModel).toMatchObject([
    { name: "m", accepted: 2 },
    { name: null, dismissed: 6 },
  ]);
  expect(findings.byDismissReason).toMatchObject([{ name: "wrong", dismissed: 6 }]);
});

test("the rate is of decided findings only", () => {
  expect(acceptanceRate(findings.total)).toBe(0.25);
  expect(acceptanceRate({ accepted: 0, dismissed: 0, undecided: 3 })).toBeNull();
});

describe("cost per accepted finding", () => {
  const use = (agent: string, model: string, input: number): PricedUsage => ({
    agent,
    model,
    usage: { inputTokens: 1_000_000, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0 },
    prices: { date: "2026-01-01", models: { m: { input, output: 0 } } },
  });

  test("takes each run at its own prices", () => {
    const { total, byAgent } = costPerAccepted([use("qa", "m", 1), use("qa", "m", 3), use("ceo", "m", 1)], findings);
    expect(total).toEqual({ spent: 5, accepted: 2, perAccepted: 2.5 });
    expect(byAgent).toMatchObject([
      { name: "qa", perAccepted: 2 },
      { name: "ceo", spent: 1, perAccepted: null },
    ]);
  });

  test("is unknown wherever a part has no price", () => {
    const { total, byModel } = costPerAccepted([use("qa", "m", 1), use("qa", "local", 1)], findings);
    expect(total).toMatchObject({ spent: null, perAccepted: null });
    expect(byModel).toMatchObject([
      { name: "m", spent: 1 },
      { name: "local", spent: null },
    ]);
  });
});

describe("a commit's labels", () => {
  const checked = (status: "closed" | "next_run", headSha: string): Past => ({
    codeChanged: false,
    foundAgain: "no",
    check: { headSha, evidence: [], result: { version: 1, status, summary: "Read.", evidence_refs: ["a.ts:1"] } },
  });

  test.each<[string, Partial<Filing>, number]>([
    ["an open bug", {}, 1],
    ["a bug that was resolved in the pass that found it", { state: "resolved" }, 1],
    ["a resolved bug that a check still saw here", { state: "resolved", past: checked("next_run", "here") }, 1],
    ["a resolved bug that was last seen earlier", { state: "resolved", past: checked("next_run", "earlier") }, 0],
    ["a bug that this commit fixed", { state: "resolved", past: checked("closed", "here") }, 0],
    ["a suggestion", { kind: "suggestion" }, 0],
    [
      "a carried bug that was fixed only in a newer commit",
      { state: "resolved", past: { codeChanged: false, foundAgain: "no", check: null }, unreviewedFixSha: "newer" },
      1,
    ],
    ["a bug that is not accepted", { id: "other" }, 0],
  ])("%s", (_name, fields, labels) => {
    const { findings: pass } = deriveFindings(ledger([filing("f", "qa", fields)]), "light");
    expect(labelledBugs("here", [...pass, ...pass], new Map([["f", "f"]]))).toHaveLength(labels);
  });
});
