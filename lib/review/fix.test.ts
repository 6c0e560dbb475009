import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeFix, mayCommitUnseen } from "./fix";
import { compareSuites, readSuite } from "./suite-comparison";
import { SEEDED } from "./testing/ledgers";

test("a label claims no more than the runs showed", () => {
  const outcomes = fc.array(fc.constantFrom("proven", "fails", "untested"), { minLength: 1, maxLength: 3 });
  const suites = fc.constantFrom("passes", "no_worse", "worse", "unknown", "not_run");
  const check = fc.property(outcomes, suites, fc.subarray(["It deletes a test."]), (own, suite, cautions) => {
    const findings = own.map((outcome) => ({ findingId: "a", title: "A", reason: "Why.", test: null, outcome }));
    const { label, reason } = judgeFix({ findings, suite: { outcome: suite, reason: "Suite." }, cautions });
    const holds = suite === "passes" || suite === "no_worse";
    expect(label === "tests_fail").toBe(own.includes("fails") || suite === "worse");
    expect(label === "proven").toBe(holds && own.every((each) => each === "proven") && cautions.length === 0);
    if (label === "tests_pass") expect(holds).toBe(true);
    expect(reason).toContain("Suite.");
  });
  fc.assert(check, SEEDED);
});

test.each([
  ["proven", "accepted", true],
  ["proven", "objected", false],
  ["proven", "unread", false],
  ["tests_pass", "accepted", false],
] as const)("%s and %s may be committed unseen: %s", (label, outcome, may) => {
  expect(mayCommitUnseen({ label, reading: { outcome, text: "" } })).toBe(may);
});

const compare = (head: string, patched: string, [before, after]: (number | null)[] = [1, 1]) =>
  compareSuites(
    readSuite({ command: "npm test", exitCode: before ?? null, output: head }),
    readSuite({ command: "npm test", exitCode: after ?? null, output: patched }),
  ).outcome;

test.each<[string, (name: string, n: number) => string]>([
  ["TAP", (name, n) => `not ok ${n} - ${name}\n# pass ${n}`],
  ["Node", (name, n) => `✖ ${name} (${n}.5ms)\nℹ pass ${n}\n✖ failing tests:`],
  ["Vitest", (name, n) => `> tsc && vitest --run\n FAIL  a.test.ts > ${name}\n      Tests  1 failed | ${n} passed (9)`],
  ["Jest", (name, n) => `FAIL a.test.js (${n}.1 s)\n  ● a › ${name}\nTests:       1 failed, ${n} passed, 9 total`],
  ["pytest", (name, n) => `FAILED tests/a.py::${name} - assert ${n}\r\n=== 1 failed, ${n} passed in 0.1s ===`],
  ["unittest", (name) => `FAIL: ${name} (a.A.${name})`],
  ["Go", (name, n) => `--- FAIL: ${name} (0.0${n}s)\nFAIL\nFAIL\tshop/a\t0.0${n}s`],
])("a suite that fails at the head is compared by the names that %s gives", (_runner, output) => {
  expect(compare(output("old", 3), output("old", 4))).toBe("no_worse");
  expect(compare(output("old", 3), output("other", 4))).toBe("worse");
});

test("what cannot be told is never no worse", () => {
  const failing = "not ok 1 - old\n# pass 3";
  expect(compare("It broke.", "It broke.")).toBe("unknown");
  expect(compare(failing, "It broke.")).toBe("unknown");
  expect(compare(failing, "not ok 1 - old\n# pass 2")).toBe("unknown");
  expect(compare(failing, failing, [null, 1])).toBe("unknown");
  expect(compare(failing, failing, [1, null])).toBe("unknown");
  expect(compare("# pass 3", "", [0, 0])).toBe("unknown");
  for (const early of ["> mocha --bail", "> vitest run && playwright test", "panic: nil map"])
    expect(compare(`${early}\n${failing}`, `${early}\n${failing}`)).toBe("unknown");
});
