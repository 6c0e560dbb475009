import { beforeAll, expect, it } from "vitest";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import type { Checkout } from "@/lib/ports/checkout";
import { numberedLines, type Hunk } from "./diff";
import { expandHunks, gapsOf, hiddenPartOf } from "./expand";
import { hasLeftOutMark } from "./marks";

const numbered = (name: string, count: number) => Array.from({ length: count }, (_, at) => `${name}(${at + 1});`);
const text = (lines: string[]) => `${lines.join("\n")}\n`;
const edit = (lines: string[]) => lines.toSpliced(60, 3).toSpliced(20, 1, "one();", "two();");
const data = (digit: number) => Array.from({ length: 150 }, (_, at) => `${at}, ${digit},`);
const notebook = (code: string[], output: string) =>
  JSON.stringify(
    { cells: [{ cell_type: "code", outputs: [{ text: numbered(output, 300) }], source: code }], nbformat: 4 },
    null,
    1,
  );

const FORMS: Record<string, (lines: string[]) => string | Buffer> = {
  "plain.js": text,
  "crlf.js": (lines) => `\uFEFF${lines.join("\r\n")}\r\n`,
  "unended.js": (lines) => lines.join("\n"),
  "wide.js": (lines) => Buffer.from(`\uFEFF${text(lines)}`, "utf16le"),
};
const both = (change: (lines: string[]) => string[]) =>
  Object.fromEntries(Object.entries(FORMS).map(([path, form]) => [path, form(change(numbered("line", 100)))]));
const [code, moved] = [numbered("code", 100), numbered("moved", 100)];

let checkout: Checkout;
beforeAll(async () => {
  checkout = await checkoutOfChange(
    {
      ...both((lines) => lines),
      "old.js": text(moved),
      "emptied.js": "gone();\n",
      "table.js": text([...code, ...data(1), ...code]),
      "plot.ipynb": notebook(code, "before"),
    },
    {
      ...both(edit),
      "old.js": null,
      "new.js": text(edit(moved)),
      "emptied.js": "",
      "table.js": text([...code, ...data(2), ...edit(code)]),
      "plot.ipynb": notebook(edit(code), "after"),
    },
  );
});

async function read(path: string) {
  const file = (await checkout.changes()).find((each) => each.path === path)!;
  const linesAt = async (name: string, at: "head" | "base") =>
    (await checkout.readFile(name, at))!.replace(/\n$/, "").split("\n");
  const [head, base] = [await linesAt(path, "head"), await linesAt(file.previousPath ?? path, "base")];
  function expectTrue(hunks: Hunk[]) {
    const rows = hunks.flatMap(numberedLines).filter((row) => !hasLeftOutMark(row.text));
    const isWrong = (lines: string[], line: number | null, shown: string) => line !== null && lines[line - 1] !== shown;
    expect(rows.filter((row) => isWrong(head, row.newLine, row.text) || isWrong(base, row.oldLine, row.text))).toEqual(
      [],
    );
    const numbers = rows.flatMap(({ newLine }) => newLine ?? []);
    expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
    return numbers;
  }
  return { file, head, expectTrue };
}

it.each([...Object.keys(FORMS), "new.js"])("opens any lines of %s at their own numbers", async (path) => {
  const { file, head, expectTrue } = await read(path);
  const whole = expandHunks(file, head, [{ from: 1, to: Infinity }]);
  expect(expectTrue(whole)).toHaveLength(98);
  expect(gapsOf({ ...file, hunks: whole, lineCount: head.length })).toEqual([]);
  for (let from = -5; from < 105; from += 7) {
    const ranges = [
      { from: from + 4, to: from + 15 },
      { from, to: from + 8 },
    ];
    const wanted = head.map((_, at) => at + 1).filter((line) => line >= from && line <= from + 15);
    expect(expectTrue(expandHunks(file, head, ranges))).toEqual(expect.arrayContaining(wanted));
  }
});

it.each(["table.js", "plot.ipynb"])("never shows what was left out of %s as unchanged", async (path) => {
  const { file, head, expectTrue } = await read(path);
  expect(gapsOf(file).filter(({ hidesChanges }) => hidesChanges)).toHaveLength(1);
  const shown = expectTrue(expandHunks(file, head, [{ from: 1, to: Infinity }]));
  expect([shown[0], shown.at(-1)]).toEqual([1, head.length]);
});

it("finds the hidden lines of either side, and none in an emptied file", async () => {
  const gaps = gapsOf((await read("plain.js")).file);
  expect(hiddenPartOf(gaps, { side: "base", start: 40, end: 41 })).toEqual({ from: 41, to: 42 });
  expect(hiddenPartOf(gaps, { side: "head", start: 21, end: 22 })).toBeNull();
  expect(gapsOf((await read("emptied.js")).file)).toEqual([]);
});
