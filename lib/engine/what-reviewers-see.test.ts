import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { renderSlices } from "@/lib/agents/prompts/render-diff";
import { placeFinding } from "@/lib/agents/tools/place-finding";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import type { FixtureFiles } from "@/lib/git/testing/fixture-repo";
import type { Checkout } from "@/lib/ports/checkout";
import { deltaOf } from "@/lib/review/rereview/delta";
import { whole } from "@/lib/review/slices";
import { panelScript } from "@/lib/sample/testing/panel-script";
import { fakeToken } from "@/lib/secrets/testing/fake-secrets";
import { scriptedReview } from "./testing/scripted-review";

const latin1 = (text: string) => Buffer.from(text, "latin1");
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
const base64 = (seed: string, bytes: number) =>
  createHash("shake256", { outputLength: bytes }).update(seed).digest("base64");
const rows = (count: number, row: (index: number) => string) => Array.from({ length: count }, (_, i) => row(i));

async function shown(checkout: Checkout) {
  const files = (await checkout.changes()).filter(({ skipReason }) => !skipReason);
  return renderSlices(files, files.map(whole));
}

const review = (checkout: Checkout) => scriptedReview(checkout, panelScript(), { level: "light" });

describe("a difference that text does not show", () => {
  const cases: [string, FixtureFiles[string], FixtureFiles[string], string][] = [
    ["CRLF", "a\n", "a\r\n", "line endings LF → CRLF)\n@@\n1 -a⟦LF⟧\n1 +a⟦CRLF⟧"],
    ["one LF among CRLF", "a\r\nb\r\n", "a\r\nb\n", "2 -b⟦CRLF⟧\n2 +b⟦LF⟧"],
    ["a new script with CRLF", null, { executable: "a\r\n" }, "(added; executable; CRLF line endings)\n@@\n1 +a"],
    ["the last newline", "a\n", "a", "1 -a\n1 +a⟦no newline at end of file⟧"],
    ["a lone CR", "// a b()\n", "// a\rb()\n", "1 +// a⟦U+000D⟧b()"],
    ["a CR at the very end", "a", "a\r", "1 +a⟦ends in CR; no newline at end of file⟧"],
    ["a BOM", "a\n", "\uFEFFa\n", "1 -a\n1 +a⟦starts with a BOM⟧"],
    ["a BOM further down", "a\nb\n", "a\n\uFEFFb\n", "2 +⟦U+FEFF⟧b"],
    ["bidi and blanks", "a\n", "\u202Ea\u200B\u00A0\u3164\u{E0041}\n", "+⟦U+202E⟧a⟦U+200B⟧⟦U+00A0⟧⟦U+3164⟧⟦U+E0041⟧"],
    ["an emoji, which needs no mark", "a\n", "👩‍💻 ❤️\n", "1 +👩‍💻 ❤️"],
    ["a NUL", "//␀\n", "//\0\n", "1 +//␀⟦␀ is a NUL byte⟧"],
    ["invalid bytes", latin1("\xe9\n"), latin1("\xe8\n"), "⟦not UTF-8: bytes E9⟧\n1 +\uFFFD⟦not UTF-8: bytes E8⟧"],
    ["the encoding alone", "a\n", utf16("a\n"), "(modified; UTF-8 → UTF-16)"],
    ["UTF-16", utf16("a\r\n"), utf16("a\r\nRemove-Item -Recurse $dir\r\n"), "1  a\n2 +Remove-Item -Recurse $dir"],
    ["big-endian UTF-16", null, utf16("Größe\n").swap16(), "(added; UTF-16)\n@@\n1 +Größe"],
  ];

  test.each(cases)("is marked: %s", async (_, before, after, expected) => {
    expect(await shown(await checkoutOfChange({ file: before }, { file: after }))).toContain(expected);
  });

  test.each([["a\r\nb\r\n"], ["a\nb"], ["\uFEFFa\nb\n"]])(
    "is read again when a push adds only that: %j",
    async (pushed) => {
      const added = async (file: string) => (await (await checkoutOfChange({}, { file })).changes())[0];
      expect(deltaOf(await added("a\nb\n"), await added(pushed), true)).not.toBeNull();
    },
  );

  test("can be quoted with its marks, which never reach a suggestion", async () => {
    const checkout = await checkoutOfChange({}, { "a.js": "if (admin\u200B) go('\u00A0');" });
    const place = await placeFinding(checkout, {
      file_path: "a.js",
      original_code: "if (admin⟦U+200B⟧) go('⟦U+00A0⟧');⟦no newline at end of file⟧",
      suggested_code: "if (admin) go('⟦U+00A0⟧');⟦no newline at end of file⟧",
    });
    expect(place).toMatchObject({ lines: { start: 1 }, suggestedCode: "if (admin) go('\u00A0');" });
  });
});

test("a file that is not UTF-8 is redacted, gets no suggestion that would damage it, and is named", async () => {
  const checkout = await checkoutOfChange(
    {},
    { "a.js": latin1('n > 0 ? "Größe" : null;\nstop();\n'), "b.ps1": utf16(`Stop\n$t = "${fakeToken}"\n`) },
  );
  const suggest = async (file_path: string, original_code: string, suggested_code: string) =>
    (await placeFinding(checkout, { file_path, original_code, suggested_code })).suggestedCode;
  expect(await suggest("a.js", "n > 0", "n >= 0")).toBeNull();
  expect(await suggest("a.js", "stop();", 'stop("ö");')).toBeNull();
  expect(await suggest("a.js", "stop();", "stop(1);")).toBe("stop(1);");
  expect(await suggest("b.ps1", "Stop", "Start")).toBeNull();
  expect(await shown(checkout)).not.toContain(fakeToken);
  expect(await checkout.addedSecrets()).toMatchObject([{ path: "b.ps1", line: 2 }]);
  const named = { state: "reviewed", note: expect.stringContaining("not UTF-8") };
  expect((await review(checkout)).coverage.files).toMatchObject([named, named]);
});

describe("bulk data", () => {
  function notebook(code: string, plotBytes: number, indent: number = 1, printed: string = "done") {
    const cells = rows(6, String).map((cell) => ({
      cell_type: "code",
      outputs: [
        { data: { "image/png": base64(code + cell, plotBytes) }, output_type: "display_data" },
        { text: [...rows(500, (i) => `epoch ${i} of ${code.length}\n`), printed], output_type: "stream" },
      ],
      source: [`load(${cell})\n`, ...(cell === "4" ? [`${code}\n`] : []), "plot()"],
    }));
    return JSON.stringify({ cells, metadata: {}, nbformat: 4 }, null, indent);
  }
  const edit = 'total = df["net"].mean()';

  test.each([
    ["redrawn plots", 45_000, 1],
    ["a notebook on one line", 45_000, 0],
    ["a notebook too large to read whole", 1_400_000, 1],
  ])("is left out around a cell's code, where findings anchor: %s", async (_, plotBytes, indent) => {
    const after = notebook(edit, plotBytes, indent);
    const checkout = await checkoutOfChange({ "a.ipynb": notebook("total = 0", 45_000, indent) }, { "a.ipynb": after });
    const diff = await shown(checkout);
    expect(diff.length).toBeLessThan(5_000);
    const line = after.split("\n").findIndex((text) => text.includes("mean()")) + 1;
    expect(diff).toMatch(new RegExp(`^${line} \\+.*mean\\(\\)`, "m"));
    for (const original_code of ['df[\\"net\\"].mean()', `load(4)\n${edit}`]) {
      expect((await placeFinding(checkout, { file_path: "a.ipynb", original_code })).lines?.end).toBe(line);
    }
  });

  test("in a notebook is still searched for secrets, and a suggestion leaves it valid", async () => {
    const checkout = await checkoutOfChange({}, { "a.ipynb": notebook(edit, 900, 1, fakeToken) });
    expect(await checkout.addedSecrets()).toHaveLength(1);
    const suggest = async (original_code: string, suggested_code: string) =>
      (await placeFinding(checkout, { file_path: "a.ipynb", original_code, suggested_code })).suggestedCode?.trim();
    expect(await suggest(edit, 'total = df["net"].sum()')).toBe('"total = df[\\"net\\"].sum()\\n",');
    expect(await suggest("mean()", 'agg("sum")')).toBeUndefined();
  });

  test("is left out of source without the code around it, and the review is complete", async () => {
    const points = rows(20_000, (i) => `[${i}.5,-${i}.25]`);
    const features = points.map((point) => `{"type":"Feature","geometry":{"coordinates":${point}}}`);
    const checkout = await checkoutOfChange(
      { "small.csv": rows(9_000, (i) => `${i},city\n`).join("") },
      {
        "logo.js": `show("data:image/png;base64,${base64("logo", 300_000)}", eval(name));\n`,
        "padded.js": `a();${" ".repeat(300_000)}hidden();\n`,
        "shape.js": `draw([${points}], unsafe);\n`,
        "table.py": `T = [\n${points.join(",\n")}\n]\nuse(T)\n`,
        "icon.svg": `<svg><path d="M${rows(40_000, (i) => `${i} 1.5L`).join("")}"/><script>steal()</script></svg>\n`,
        "map.geojson": `{"features":[${features}]}`,
        "cities.csv": rows(9_000, (i) => `${i},town\n`).join(""),
        "small.csv": rows(9_001, (i) => `${i},city\n`).join(""),
      },
    );
    const diff = await shown(checkout);
    expect(diff.length).toBeLessThan(3_000);
    for (const code of ["eval(name));", "hidden();", ", unsafe);", "20003 +use(T)", "steal()", "+9000,city"])
      expect(diff).toContain(code);

    const place = await placeFinding(checkout, {
      file_path: "logo.js",
      original_code: "eval(name)",
      suggested_code: "name",
    });
    expect(place).toMatchObject({ lines: { start: 1 }, suggestedCode: null });
    expect(place.originalCode?.length).toBeLessThan(300);

    const { verdict, coverage } = await review(checkout);
    expect(verdict).toMatchObject({ outcome: "ship", incomplete: false });
    expect(Object.fromEntries(coverage.files.map(({ path, reason, note }) => [path, reason ?? note]))).toMatchObject({
      "logo.js": "left out by rule: bulk data",
      "map.geojson": "bulk data",
      "cities.csv": "bulk data",
      "small.csv": undefined,
    });
  });

  test("does not excuse a line of code that is too long: the rest is read, and the cause is named", async () => {
    const checkout = await checkoutOfChange({}, { "a.js": `first();\n${"go(); ".repeat(50_000)}\nlast();\n` });
    const { verdict, coverage, requests } = await review(checkout);
    expect(verdict).toMatchObject({ outcome: "hold", incomplete: true });
    expect(coverage.axis.detail).toContain("In a.js, line 2 is too long to read: 300,000 characters");
    expect(JSON.stringify(requests[0].messages)).toContain("3 +last();");
  });
});
