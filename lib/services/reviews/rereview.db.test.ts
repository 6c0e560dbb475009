import { describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { progressOf } from "@/lib/review/rereview/progress";
import { readAgentTurn, type AgentTurn } from "@/lib/sample/agent-turn";
import type { ScriptedReply } from "@/lib/sample/model/script";
import { WRONG_KEY, addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";

const BUG = "charge(customer, fee * 2);";
const filler = (name: string, count = 20) => Array.from({ length: count }, (_, line) => `${name}(${line});\n`).join("");
const pay = (middle = BUG, top = "") => `${top}${filler("before")}${middle}\n${filler("after")}`;
const onBug = (fields: object = {}) => ({ file_path: "pay.js", original_code: BUG, ...fields });
const files = (...calls: object[]) => ({ calls: [...calls, finish()] }) as ScriptedReply;

/** A pull request that adds `pay.js` and `other.js`, reviewed once at light, with one P1 on the bug. */
async function reviewedOnce(first = [addFinding("Charges twice", onBug())], more: Record<string, string> = {}) {
  const answers: {
    review?: (turn: AgentTurn) => ScriptedReply | undefined;
    recheck?: (turn: AgentTurn) => ScriptedReply | undefined;
  } = {
    review: () => files(...first),
  };
  const harness = await startReviewHarness({
    base: { "main.js": filler("main") },
    pull: { title: "Pay", files: { "pay.js": pay(), "other.js": filler("other"), ...more } },
    script: panelScript({ review: (turn) => answers.review?.(turn), recheck: (turn) => answers.recheck?.(turn) }),
  });
  const { passId, findings } = await harness.review("light");

  async function again(next: typeof answers = {}, level: "light" | "balanced" = "light", scope?: "everything") {
    Object.assign(answers, { review: undefined, recheck: undefined }, next);
    harness.model.requests.length = 0;
    const pass = await harness.review(level, scope);
    return { ...pass, turns: harness.model.requests.map(readAgentTurn) };
  }
  const triage = (type: "dismiss" | "resolve") =>
    invoke(harness.caller, "triageReview", { passId, steps: [{ type, findingId: findings[0].id }] });
  return { ...harness, again, triage, firstPassId: passId, id: findings[0]?.id };
}

const report =
  (status: string, evidence: object[]) =>
  ({ turn, findings }: AgentTurn) =>
    turn === 1
      ? files({ name: "report_check", arguments: { node_id: findings[0].id, status, summary: "Checked.", evidence } })
      : undefined;

describe("what goes to the reviewers", () => {
  test.each(["rebase", "mergeBaseIn"] as const)(
    "after %s and nothing else: nothing, and the verdict stands",
    async (how) => {
      const { repo, pull, again, id } = await reviewedOnce();
      await repo.commit({ files: { "main.js": `upstream();\n${filler("main")}` } });
      await pull[how]();
      const { turns, findings, verdict, coverage, passId } = await again();
      expect(turns).toEqual([]);
      expect(findings).toMatchObject([{ id, status: "open", lines: { start: 21 } }]);
      expect(verdict).toMatchObject({ outcome: "hold", incomplete: false, nothingRead: false });
      expect(coverage.files.map(({ path, state }) => `${path} ${state}`)).toEqual([
        "other.js reviewed",
        "pay.js reviewed",
      ]);
      expect((await db().pass.findUniqueOrThrow({ where: { id: passId } })).walkthrough).toBe("The walkthrough.");
    },
  );

  test("after a rebase with one new line: that line, marked, and no upstream code", async () => {
    const { repo, pull, again } = await reviewedOnce([]);
    await repo.commit({ files: { "main.js": "upstream();\n" } });
    await pull.rebase();
    await pull.push({ files: { "pay.js": pay("charge(customer, fee);") } });
    const { turns, verdict } = await again();
    expect(turns.map(({ task }) => task)).toEqual(["review"]);
    expect(turns[0].prompt).toContain(`20 +before(19);\n> was +${BUG}\n> 21 +charge(customer, fee);\n22 +after(0);`);
    expect(turns[0].prompt).not.toMatch(/upstream|before\(3\)|other\(3\)/);
    expect([verdict.outcome, verdict.incomplete]).toEqual(["ship", false]);
  });

  test("everything, when that is asked for, and to a reviewer who never read it", async () => {
    const { again } = await reviewedOnce([]);
    const readers = ({ turns }: { turns: AgentTurn[] }) =>
      turns
        .filter(({ task, prompt }) => task === "review" && prompt.includes("other(3)"))
        .map(({ role }) => role)
        .sort();
    expect(readers(await again({}, "light", "everything"))).toEqual(["engineer"]);
    expect(readers(await again({}, "balanced"))).toEqual(["architect", "qa"]);
  });

  test("the security axis is green only while its specialist has read the whole change", async () => {
    const { review, pull } = await reviewedOnce([]);
    const shownAt = async (level: "balanced" | "thorough") =>
      (await review(level)).axes.find(({ axis }) => axis === "security")?.shownAs;
    expect([await shownAt("thorough"), await shownAt("thorough")]).toEqual([undefined, undefined]);
    await pull.push({ files: { "pay.js": pay("charge(customer, fee);") } });
    expect(await shownAt("balanced")).toBe("Nothing filed");
  });

  test("what an earlier pass left unread is still owed", async () => {
    const { pull, again } = await reviewedOnce([]);
    await pull.push({ files: { "other.js": `${filler("other")}unread();\n` } });
    expect((await again({ review: () => WRONG_KEY })).verdict).toMatchObject({ outcome: "hold", incomplete: true });
    const { turns, verdict } = await again();
    expect([turns[0].prompt.includes("unread();"), turns[0].prompt.includes(BUG), verdict.incomplete]).toEqual([
      true,
      false,
      false,
    ]);
  });

  const withGuard = {
    "auth/guard.js": "export function guard() {}\n",
    "auth/route.js": `import { guard } from "./guard.js";\n${filler("route")}`,
  };

  test("after the author takes a file out: the files that were read with it", async () => {
    const { pull, again } = await reviewedOnce([], withGuard);
    await pull.push({ files: { "auth/guard.js": null } });
    const { turns } = await again();
    expect(turns.map(({ task }) => task)).toEqual(["review"]);
    expect(turns[0].prompt).toMatch(/route\(19\)[\s\S]*no longer touches">\nauth\/guard\.js/);
  });

  test("after a file leaves the change because the base branch gained it: nothing", async () => {
    const { repo, pull, again } = await reviewedOnce(undefined, withGuard);
    await repo.commit({ files: { "auth/guard.js": withGuard["auth/guard.js"] } });
    await pull.mergeBaseIn();
    expect((await again()).turns).toEqual([]);
  });

  test("on unchanged code only a new P0 or P1 is up front", async () => {
    const { pull, again } = await reviewedOnce([]);
    await pull.push({ files: { "pay.js": pay("charge(customer, fee);") } });
    const on = (title: string, priority: string, original_code: string) =>
      addFinding(title, { file_path: "pay.js", priority, original_code });
    const calls = [
      on("New minor", "P2", "charge(customer, fee);"),
      on("Old minor", "P2", "before(18);"),
      on("Old serious", "P1", "after(1);"),
    ];
    const { findings } = await again({ review: ({ role }) => (role === "engineer" ? files(...calls) : undefined) });
    expect(findings.map(({ title, fold }) => [title, fold?.by])).toEqual([
      ["Old serious", undefined],
      ["Old minor", "unchanged_code"],
      ["New minor", undefined],
    ]);
  });
});

describe("a finding keeps its identity", () => {
  test("through moved lines and rewording in another language, and is never softened", async () => {
    const { pull, again, id, firstPassId, assessment } = await reviewedOnce();
    await pull.push({ files: { "pay.js": pay(BUG, "a();\nb();\nc();\n") } });
    const { findings } = await again({
      review: () => files(addFinding("料金が二重に請求される", onBug({ priority: "P3" }))),
    });
    expect(findings).toMatchObject([{ id, priority: "P1", lines: { start: 24 }, past: { foundAgain: "still_open" } }]);
    expect((await assessment(firstPassId)).findings).toMatchObject([{ lines: { start: 21 }, past: null }]);
  });

  test.each([
    ["a rename", { "pay.js": null, "lib/billing.js": pay() }, "lib/billing.js", 21],
    ["a move to another file", { "pay.js": pay("moved();"), "other.js": `${BUG}\n${filler("other")}` }, "other.js", 1],
  ])("through %s", async (_name, change, path, start) => {
    const { pull, again, id } = await reviewedOnce();
    await pull.push({ files: change });
    expect((await again()).findings).toMatchObject([
      { id, status: "open", path, lines: { start }, past: { codeChanged: false } },
    ]);
  });

  test("a reviewer whose filing is taken for a dismissed one gets to say that it is another", async () => {
    const { pull, again, triage } = await reviewedOnce();
    await triage("dismiss");
    await pull.push({ files: { "pay.js": pay(BUG, "a();\n") } });
    const { verdict } = await again({
      review: ({ turn }: AgentTurn) =>
        files(addFinding("The customer may be null", onBug(turn === 1 ? {} : { earlier_finding: "None" }))),
    });
    expect([verdict.outcome, verdict.counts.P1]).toEqual(["hold", 1]);
  });

  test("dismissed stays dismissed, until its code changes and it comes back worse", async () => {
    const { pull, again, id, triage } = await reviewedOnce();
    await triage("dismiss");
    const refile = (fields: object) => ({
      review: ({ turn }: AgentTurn) => (turn === 1 ? files(addFinding("Bills double", onBug(fields))) : undefined),
    });
    await pull.push({ files: { "pay.js": pay(BUG, "a();\n") } });
    expect((await again(refile({ priority: "P0", earlier_finding: id }))).findings).toMatchObject([
      { id, status: "dismissed" },
    ]);

    const changed = { original_code: "charge(customer, fee * 3);", earlier_finding: id };
    await pull.push({ files: { "pay.js": pay(changed.original_code) } });
    expect((await again(refile(changed))).findings).toMatchObject([{ id, status: "dismissed" }]);

    await pull.push({ files: { "pay.js": pay(changed.original_code, "b();\n") } });
    const { findings, verdict } = await again(refile({ ...changed, priority: "P0" }));
    expect([findings, verdict.outcome]).toMatchObject([
      [{ id, status: "open", priority: "P0", past: { foundAgain: "reopened" } }],
      "block",
    ]);
  });

  test("a lowered priority holds when it is found again, but not when it comes back worse", async () => {
    const { pull, again, id, caller, firstPassId } = await reviewedOnce();
    const steps = [{ type: "edit" as const, findingId: id, edit: { priority: "P3" as const, title: "Reworded" } }];
    await invoke(caller, "triageReview", { passId: firstPassId, steps });
    const refile = async (priority: string, top: string) => {
      await pull.push({ files: { "pay.js": pay(BUG, top) } });
      return again({ review: () => files(addFinding("Bills double", onBug({ priority }))) });
    };
    expect((await refile("P1", "a();\n")).findings).toMatchObject([{ id, priority: "P3" }]);
    expect((await refile("P0", "b();\n")).findings).toMatchObject([{ id, priority: "P0", title: "Reworded" }]);
  });

  test("a ruling for the milder side does not cover the finding coming back worse", async () => {
    const { pull, again, id, caller } = await reviewedOnce();
    const mild = addFinding("Name the factor", onBug({ priority: "P3", earlier_finding: "none" }));
    const second = await again({ review: ({ role }) => (role === "qa" ? files(mild) : undefined) }, "balanced");
    const [{ key, sides }] = second.disagreements;
    await invoke(caller, "triageReview", {
      passId: second.passId,
      steps: [{ type: "rule", key, sideId: sides[1].id }],
    });
    await pull.push({ files: { "pay.js": pay(BUG, "a();\n") } });
    const worse = addFinding("Bills double", onBug({ priority: "P0", earlier_finding: id }));
    expect((await again({ review: () => files(worse) })).verdict.outcome).toBe("block");
  });

  test("a different defect on a dismissed finding's line is not swallowed", async () => {
    const { pull, again, triage } = await reviewedOnce();
    await triage("dismiss");
    await pull.push({ files: { "pay.js": pay(BUG, "a();\n") } });
    const review = ({ turn }: AgentTurn) =>
      files(addFinding("Wrong customer", onBug({ priority: "P0", earlier_finding: turn === 2 ? "none" : undefined })));
    const { findings } = await again({ review });
    expect(findings.map(({ title, status }) => [title, status])).toEqual([
      ["Wrong customer", "open"],
      ["Charges twice", "dismissed"],
    ]);
  });

  test("resolved reopens when it is found again", async () => {
    const { pull, again, id, triage } = await reviewedOnce();
    await triage("resolve");
    await pull.push({ files: { "pay.js": pay(BUG, "a();\n") } });
    expect((await again({ review: () => files(addFinding("Bills double", onBug())) })).findings).toMatchObject([
      { id, status: "open" },
    ]);
  });
});

describe("on changed code, a filing that names no earlier finding is new", () => {
  const OTHER = "charge(lastCustomer, fee * 2);";
  const filing =
    (title: string, fields: object) =>
    ({ turn }: AgentTurn) =>
      turn === 1 ? files(addFinding(title, onBug(fields))) : undefined;

  test.each([
    ["on the line of a dismissed one", OTHER, "Wrong customer", { original_code: OTHER }],
    ["in its very words", OTHER, "Charges twice", { original_code: OTHER }],
    [
      "in its very words, and said to be another",
      OTHER,
      "Charges twice",
      { original_code: OTHER, earlier_finding: "none" },
    ],
    ["when the line above changed its meaning", `customer = last;\n${BUG}`, "Wrong customer", {}],
  ])("%s", async (_name, code, title, fields) => {
    const { pull, again, triage } = await reviewedOnce();
    await triage("dismiss");
    await pull.push({ files: { "pay.js": pay(code) } });
    const { findings, verdict } = await again({ review: filing(title, fields) });
    expect([findings.map(progressOf).sort(), verdict.outcome]).toEqual([["new", null], "hold"]);
  });

  test("beside the earlier one that the push fixed", async () => {
    const { pull, again } = await reviewedOnce([addFinding("Charges twice", onBug({ priority: "P0" }))]);
    const code = "charge(lastCustomer, fee);";
    await pull.push({ files: { "pay.js": pay(code) } });
    const { findings } = await again({
      review: filing("Wrong customer", { original_code: code }),
      recheck: report("closed", [{ path: "pay.js", quote: code }]),
    });
    expect(findings.map((it) => [it.title, it.priority, progressOf(it)])).toEqual([
      ["Charges twice", "P0", "fixed"],
      ["Wrong customer", "P1", "new"],
    ]);
  });

  test("after a check saw the edit before any reviewer did, and no merge of twins takes it either", async () => {
    const { pull, again } = await reviewedOnce();
    await pull.push({ files: { "pay.js": pay(OTHER) } });
    await again({ review: () => WRONG_KEY, recheck: report("next_run", [{ path: "pay.js", quote: OTHER }]) });
    const { findings } = await again({ review: filing("Charges twice", { original_code: OTHER }) });
    expect(findings.map(progressOf).sort()).toEqual(["new", "still_open"]);
  });

  test("from an outside agent too", async () => {
    const { pull, again, triage, caller } = await reviewedOnce();
    await triage("dismiss");
    await pull.push({ files: { "pay.js": pay(OTHER) } });
    const { passId } = await again();
    const filing = addFinding("Charges twice", onBug({ original_code: OTHER })).arguments;
    expect(await invoke(caller, "fileFinding", { passId, filing } as never)).toMatchObject({ result: "filed" });
  });
});

describe("a fix whose evidence changes is checked again", () => {
  const FIX = "charge(customer, fee);";
  const GUARDED = `guard();\n${filler("other")}`;
  const FIXES = {
    "its line": [{ "pay.js": pay(FIX) }, { path: "pay.js", quote: FIX }],
    "a guard elsewhere": [{ "other.js": GUARDED }, { path: "other.js", quote: "guard();" }],
    "a deleted caller": [{ "other.js": null }, { path: "other.js" }],
  } as const;

  async function fixedBy(how: keyof typeof FIXES) {
    const harness = await reviewedOnce();
    const [change, evidence] = FIXES[how];
    await harness.pull.push({ files: change });
    expect((await harness.again({ recheck: report("closed", [evidence]) })).verdict.outcome).toBe("ship");
    return harness;
  }

  test.each(Object.keys(FIXES) as (keyof typeof FIXES)[])("and reopens when %s is reverted", async (how) => {
    const { pull, again } = await fixedBy(how);
    await pull.push({ files: { "third.js": "unrelated();\n" } });
    expect((await again()).findings.map(progressOf)).toEqual(["fixed"]);
    await pull.push({ files: { "pay.js": pay(), "other.js": filler("other") } });
    const { findings, verdict } = await again({ recheck: report("next_run", [{ path: "pay.js", quote: BUG }]) });
    expect([findings.map(progressOf), findings[0].past?.check?.result.status, verdict.outcome]).toEqual([
      ["reopened"],
      "next_run",
      "hold",
    ]);
  });

  test("and is open until a check closes it again", async () => {
    const { pull, again } = await fixedBy("a guard elsewhere");
    await pull.push({ files: { "other.js": `if (strict)\n${GUARDED}` } });
    expect((await again({ recheck: () => WRONG_KEY })).verdict.outcome).toBe("hold");
    const { findings, verdict } = await again({ recheck: report("closed", [{ path: "other.js", quote: "guard();" }]) });
    expect([findings.map(progressOf), verdict.outcome]).toEqual([["fixed"], "ship"]);
  });
});

describe("a finding is fixed", () => {
  const FIX = "charge(customer, fee);";

  test("by a check with evidence from the head, and stays so", async () => {
    const { pull, again } = await reviewedOnce();
    const head = await pull.push({ files: { "pay.js": pay(FIX) } });
    const { findings, verdict } = await again({ recheck: report("closed", [{ path: "pay.js", quote: FIX }]) });
    const result = {
      version: 1,
      status: "closed",
      summary: "Checked.",
      evidence_refs: [`${head.slice(0, 12)}:pay.js:21-21`],
    };
    expect([findings[0].status, findings[0].past?.check?.result, verdict.outcome]).toEqual([
      "resolved",
      result,
      "ship",
    ]);

    await pull.push({ files: { "pay.js": pay(FIX, "a();\n") } });
    const next = await again();
    expect([next.findings[0].status, next.findings[0].past?.check?.result, next.turns.map(({ task }) => task)]).toEqual(
      ["resolved", result, ["review"]],
    );
  });

  test("by a push to a file that reviewers skip", async () => {
    const { pull, again } = await reviewedOnce(undefined, { "yarn.lock": "billing@1\n" });
    await pull.push({ files: { "yarn.lock": "billing@2\n" } });
    const { findings } = await again({ recheck: report("closed", [{ path: "yarn.lock", quote: "billing@2" }]) });
    expect(findings).toMatchObject([{ status: "resolved" }]);
  });

  test("by the next pass, when the check of a push failed, and is then asked no more", async () => {
    const { pull, again } = await reviewedOnce();
    await pull.push({ files: { "other.js": "guard();\n" } });
    await again({ recheck: () => WRONG_KEY });
    const { findings } = await again({ recheck: report("closed", [{ path: "other.js", quote: "guard();" }]) });
    expect(findings).toMatchObject([{ status: "resolved" }]);
    expect((await again()).turns).toEqual([]);
  });

  test.each([
    ["silence", { "pay.js": pay(FIX) }, undefined],
    ["a check that fails", { "pay.js": pay(FIX) }, () => WRONG_KEY],
    ["next_run", { "pay.js": pay(FIX) }, report("next_run", [{ path: "pay.js", quote: FIX }])],
    ["closed with no evidence", { "pay.js": pay(FIX) }, report("closed", [])],
    [
      "closed on a quote that is not there",
      { "pay.js": pay(FIX) },
      report("closed", [{ path: "pay.js", quote: "guard();" }]),
    ],
    [
      "closed on code that the author did not change",
      { "other.js": "a();\n" },
      report("closed", [{ path: "pay.js", quote: BUG }]),
    ],
  ])("never by %s", async (_name, change, recheck) => {
    const { pull, again } = await reviewedOnce();
    await pull.push({ files: change });
    const { findings, verdict, turns } = await again({ recheck });
    expect([findings[0].status, verdict.outcome, turns.some(({ task }) => task === "recheck")]).toEqual([
      "open",
      "hold",
      true,
    ]);
  });

  test("never while a reviewer still finds it", async () => {
    const { pull, again, id } = await reviewedOnce();
    await pull.push({ files: { "pay.js": pay(FIX) } });
    const { findings } = await again({
      recheck: report("closed", [{ path: "pay.js", quote: FIX }]),
      review: () => files(addFinding("Still charges twice", onBug({ original_code: FIX, earlier_finding: id }))),
    });
    expect(findings).toMatchObject([{ status: "open", past: { check: null } }]);
  });
});

test("what a person suggested for lines that then change is no longer offered, and is kept to be shown", async () => {
  const { caller, pull, again, firstPassId: passId, id } = await reviewedOnce();
  const edit = { suggestedCode: "chargeOnce(customer);" };
  await invoke(caller, "triageReview", { passId, steps: [{ type: "edit", findingId: id, edit }] });
  const { findingId: own } = await invoke(caller, "addFinding", {
    passId,
    claim: { kind: "bug", priority: "P2", category: "correctness", title: "Needless", body: "", confidence: 1 },
    path: "other.js",
    lines: { side: "head", start: 1, end: 1 },
    suggestedCode: "",
  });
  async function suggestionsAfter(files: Record<string, string>) {
    await pull.push({ files });
    const { findings } = await again();
    return [id, own]
      .map((wanted) => findings.find((finding) => finding.id === wanted))
      .map(({ suggestedCode, past }) => ({ offered: suggestedCode, outdated: past.outdatedSuggestion }));
  }
  const other = filler("other").replace("other(0)", "other(-1)");
  expect(await suggestionsAfter({ "pay.js": pay(BUG, "moved();\n"), "other.js": other })).toEqual([
    { offered: edit.suggestedCode },
    { offered: null, outdated: "" },
  ]);
  expect(await suggestionsAfter({ "pay.js": pay("charge(customer, fee * 3);") })).toEqual([
    { offered: null, outdated: edit.suggestedCode },
    { offered: null, outdated: "" },
  ]);
});
