import { expect, test } from "vitest";
import { applyPriceEdits } from "./price-edits";

const price = (input: number) => ({ input, output: 1 });
const edits = { date: "2026-02-01", models: { changed: price(5), removed: null, added: price(6) } };
const listOf = (date: string, input: number) => ({
  date,
  models: { changed: price(input), removed: price(input), untouched: price(input) },
});

test("a newer built-in table reaches only the models that nobody touched", () => {
  expect(applyPriceEdits(listOf("2026-03-01", 2), edits)).toEqual({
    date: "2026-03-01",
    models: { changed: price(5), untouched: price(2), added: price(6) },
  });
});

test("the table has the date of its latest edit, for as long as an edit stands", () => {
  const list = listOf("2026-01-01", 1);
  expect(applyPriceEdits(list, edits).date).toBe("2026-02-01");
  expect(applyPriceEdits(list, { ...edits, models: {} })).toEqual(list);
});
