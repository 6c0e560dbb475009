import { describe, expect, test } from "vitest";
import { anchorQuote, type AnchorRequest } from "./anchor";
import { REDACTED, type Hunk } from "./diff";

const PYTHON = [
  "def pay(user):",
  "    if user:",
  "        charge(user)",
  "",
  "        log(user)",
  "    max = 10",
  "    charge(user)",
].join("\n");

function anchor(quote: string, request: Partial<AnchorRequest> = {}) {
  return anchorQuote({
    path: "pay.py",
    headText: PYTHON,
    hunks: [],
    quote,
    lineHint: null,
    suggestedCode: null,
    ...request,
  });
}

function hunk(oldStart: number, newStart: number, lines: string[]): Hunk {
  return { oldStart, newStart, oldLines: 0, newLines: 0, context: "", lines };
}

describe("lines", () => {
  test("come from the quote, whatever its indentation, blank lines and line endings", () => {
    expect(anchor("\ncharge(user)\r\nlog(user)\n", { lineHint: 99 })).toMatchObject({
      lines: { side: "head", start: 3, end: 5 },
      originalCode: "        charge(user)\n\n        log(user)",
    });
  });

  test("of several matches are those nearest the hint, else those that the change touched", () => {
    expect([2, 6].map((lineHint) => anchor("charge(user)", { lineHint })?.lines?.start)).toEqual([3, 7]);
    expect(anchor("charge(user)", { hunks: [hunk(7, 7, ["+    charge(user)"])] })?.lines?.start).toBe(7);
  });

  test("are among the deleted ones when the head lacks the quote, and then take no suggestion", () => {
    const hunks = [hunk(10, 1, [" def pay(user):", "-    check(user)"])];
    expect(anchor("check(user)", { hunks, suggestedCode: "x" })).toMatchObject({
      lines: { side: "base", start: 11, end: 11 },
      suggestedCode: null,
    });
  });

  test.each(["refund(user)", "x = 1", "if user:\nlog(user)", "  "])("are not found for %j", (quote) => {
    expect(anchor(quote)).toBeNull();
  });
});

describe("a suggestion", () => {
  test.each([
    ["is indented to fit", "log(user)", "if user.id:\n    log(user)", "        if user.id:\n            log(user)"],
    ["is indented when only the quote was", "        log(user)", "audit(user)", "        audit(user)"],
    ["keeps a deliberate dedent", "        log(user)", "    log(user)", "    log(user)"],
    [
      "that lost only its first indentation gets only that",
      "if user:\n        charge(user)",
      "if user.id:\n        charge(user)",
      "    if user.id:\n        charge(user)",
    ],
    ["for part of a line keeps the rest of it", "= 10", "= 20", "    max = 20"],
    ["for part of a line may be the whole line", "= 10", "max = 20", "    max = 20"],
    ["for the start of a line keeps its end", "def pay", "def refund", "def refund(user):"],
    ["that is empty deletes the lines", "log(user)", "", ""],
    ["equal to the original is dropped", "log(user)", "log(user)  \n", null],
    ["with a redacted value is dropped", "log(user)", `log("${REDACTED}")`, null],
  ])("%s", (_name, quote, suggestedCode, expected) => {
    expect(anchor(quote, { suggestedCode })?.suggestedCode).toBe(expected);
  });

  test("is not offered on a redacted line", () => {
    expect(anchor("key =", { headText: `key = "${REDACTED}"`, suggestedCode: "token =" })?.suggestedCode).toBeNull();
  });

  test("whose block closes at the original's depth is not indented twice", () => {
    const place = anchor("run();", { headText: "  run();", suggestedCode: "if (ok) {\n    run();\n  }" });
    expect(place?.suggestedCode).toBe("  if (ok) {\n    run();\n  }");
  });
});
