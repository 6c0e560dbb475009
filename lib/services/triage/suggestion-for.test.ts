import { expect, it } from "vitest";
import { suggestionFor } from "./suggestion-for";

const lines = { side: "head", start: 1, end: 1 } as const;

it.each([
  ["less indentation", "    return total", "return total + 1"],
  ["only the indentation", "        return total", "    return total"],
  ["no indentation at all", "    return total", "return total"],
  ["tabs for spaces", "    go()", "\tgo()"],
  ["a first line that moves out", "    a()\n    b()", "a()\n    b()"],
  ["trailing spaces removed", "go()  ", "go()"],
  ["a blank line before", "go()", "\ngo()"],
  ["a blank line after", "go()", "go()\n"],
  ["a blank line removed", "go()\n", "go()"],
  ["a blank line kept", "go()\n", "stop()\n"],
  ["two blank lines after", "go()", "stop()\n\n"],
  ["nothing, which deletes", "go()", ""],
])("keeps %s as typed", (_name, originalCode, typed) => {
  expect(suggestionFor({ lines, originalCode }, typed)).toBe(typed);
});

it("takes pasted lines alike, whatever ends them", () => {
  for (const typed of ["a()\nb()", "a()\nb()\n", "a()\r\nb()\r\n"]) {
    expect(suggestionFor({ lines, originalCode: "go()" }, typed)).toBe("a()\nb()");
  }
});
