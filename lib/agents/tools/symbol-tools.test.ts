import { describe, expect, onTestFinished, test, vi } from "vitest";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import type { Checkout } from "@/lib/ports/checkout";
import { readTools } from "./read-tools";

function toolsOn(checkout: Checkout, tools = readTools) {
  const call =
    (name: string) =>
    (symbol: string, more: object = {}) =>
      tools(checkout)
        .find(({ spec }) => spec.name === name)!
        .call(JSON.stringify({ symbol, ...more }), "key");
  return { definition: call("find_definition"), references: call("find_references") };
}
const toolsFor = async (files: Record<string, string>) => toolsOn(await checkoutOfChange({ x: "x" }, files));
const answer = (...lines: string[]) => lines.join("\n");
const parsed = (files: string) => `(Parsed ${files}, leaving out comments and strings.)`;

const SCRIPT = {
  cart: `export class Cart {\n  /** In cents. */\n  total() {\n    return 1;\n  }\n}\nexport function total() {}\n`,
  pay: `// total is due\nconst pay = (cart) => {\n  log("total", cart.total);\n  const due = cart.total();\n};\n`,
};

describe.each([
  ...["ts", "tsx", "js"].map((extension) => ({
    extension,
    ...SCRIPT,
    source: ["shop/cart.EXT:3 in Cart", "2   /** In cents. */", "3   total() {", "4     return 1;", "5   }"],
    call: "4 in pay: const due = cart.total();",
    use: '3 in pay: log("total", cart.total);',
  })),
  {
    extension: "py",
    cart: `class Cart:\n    @cache\n    def total(self):\n        return 1\n\ndef total(): pass\n`,
    pay: `# total is due\ndef pay(cart):\n    log("total", cart.total)\n    due = cart.total()\n`,
    source: ["shop/cart.EXT:3 in Cart", "2     @cache", "3     def total(self):", "4         return 1"],
    call: "4 in pay: due = cart.total()",
    use: '3 in pay: log("total", cart.total)',
  },
  {
    extension: "go",
    cart: `package shop\n// In cents.\nfunc (c *Cart) total() int {\n\treturn 1\n}\nfunc total() {}\n`,
    pay: `package shop // total is due\nfunc (t Till) pay(cart Cart) {\n\tlog("total", cart.total)\n\tdue := cart.total()\n}\n`,
    source: ["shop/cart.EXT:3 in Cart", "2 // In cents.", "3 func (c *Cart) total() int {", "4 \treturn 1", "5 }"],
    call: "4 in Till.pay: due := cart.total()",
    use: '3 in Till.pay: log("total", cart.total)',
  },
  {
    extension: "java",
    cart: `class Cart {\n  /** In cents. */\n  int total() {\n    return 1;\n  }\n}\nclass Other { void total() {} }\n`,
    pay: `class Till { // total is due\n  void pay(Cart cart) {\n    log("total", Cart::total);\n    int due = cart.total();\n  }\n}\n`,
    source: ["shop/cart.EXT:3 in Cart", "2   /** In cents. */", "3   int total() {", "4     return 1;", "5   }"],
    call: "4 in Till.pay: int due = cart.total();",
    use: '3 in Till.pay: log("total", Cart::total);',
  },
])(".$extension", ({ extension, cart, pay, source, call, use }) => {
  test("gives the source of a method and not its namesake's, and lists calls first, without comments and strings", async () => {
    const { definition, references } = await toolsFor({
      [`shop/cart.${extension}`]: cart,
      [`shop/pay.${extension}`]: pay,
    });
    expect(await definition("Cart.total")).toBe(answer(...source, "", parsed("2 files")).replace("EXT", extension));
    expect((await definition("total")).match(/^shop\/cart/gm)).toHaveLength(2);

    const place = `shop/pay.${extension}`;
    expect(await references("total")).toBe(
      answer("Calls:", `${place}:${call}`, "", "Other uses:", `${place}:${use}`, "", parsed("2 files")),
    );
  });
});

describe("find_definition", () => {
  describe("in one line of code", async () => {
    const cases = [
      ["a.ts", "export const $rate = 1;", "$rate"],
      ["a.ts", "export interface Größe { a: 1 }", "Größe"],
      ["a.ts", "class A { #secret = 1 }", "A.#secret"],
      ["a.js", "Cart.prototype.add = function () {};", "Cart#add()"],
      ["a.js", "module.exports = { add: () => 1 };", "add"],
      ["a.py", "RATE: int = 1", "a.RATE"],
      ["a.go", "type Cart struct{ Items int }", "(*Cart).Items"],
      ["a.go", "var first, second int", "second"],
      ["A.java", "enum A { RED }", "A.RED"],
      ["a.cs", "public int Total(int a) {", "Total"],
    ].map(([name, code, symbol], index) => ({ path: `${index}/${name}`, code, symbol }));
    const { definition } = await toolsFor(Object.fromEntries(cases.map(({ path, code }) => [path, code])));

    test.each(cases)("finds $symbol in $code", async ({ path, code, symbol }) => {
      const [place, source] = (await definition(symbol, { path })).split("\n");
      expect([place?.split(" ")[0], source]).toEqual([`${path}:1`, `1 ${code}`]);
    });
  });

  test("tells packages apart, and says when the owner or the path has no such name", async () => {
    const { definition } = await toolsFor({ "billing/a.go": "func Charge() {}", "power/b.go": "func Charge() {}" });
    expect(await definition("billing.Charge")).not.toContain("power/");
    expect(await definition("Charge", { path: "power" })).not.toContain("billing/");
    expect(await definition("other.Charge")).toMatch(/^No Charge was found within other[^]*billing[^]*power/);
    expect(await definition("Charge", { path: "x" })).toMatch(/^Nothing in x defines it[^]*billing/);
  });

  test("shows a local variable only when there is nothing else", async () => {
    const { definition } = await toolsFor({ "a.ts": "function f() {\n  const sum = 1, own = 2;\n}\nconst sum = 3;" });
    expect(await definition("sum")).toBe(answer("a.ts:4", "4 const sum = 3;", "", parsed("1 file")));
    expect(await definition("own")).toMatch(/^a.ts:2 in f\n/);
  });

  test("reads the base, and a file with CRLF and a BOM", async () => {
    const { definition } = toolsOn(
      await checkoutOfChange({ "a.py": "\uFEFFdef old():\r\n  pass\r\n" }, { "a.py": "" }),
    );
    expect(await definition("old")).toMatch(/^No definition of old found at head/);
    expect(await definition("old", { at: "base" })).toMatch(/^a.py:1\n1 def old\(\):\n2 {3}pass\n/);
  });

  test("cuts a long definition and names the lines that are left", async () => {
    const { definition } = await toolsFor({ "a.ts": `function long() {\n${"  step();\n".repeat(3_000)}}\n` });
    const text = await definition("long");
    expect(text.length).toBeLessThan(15_000);
    const [, last, next] = /(\d+) {3}step\(\);\n\(Cut: read_file has the rest, lines (\d+)-3002/.exec(text)!;
    expect(Number(next)).toBe(Number(last) + 1);
  });

  test("refuses what is no name", async () => {
    const { definition } = await toolsFor({ "a.ts": "" });
    for (const symbol of ["two words", "...", "a[0]"])
      await expect(definition(symbol)).rejects.toThrow("Give one name");
  });
});

test("counts JSX and constructors as calls, keeps imports apart, and obeys a glob", async () => {
  const { references } = await toolsFor({
    "a.tsx": 'import { Box } from "./box";\nconst Page = () => <Box>\n</Box>;',
    "A.java": "class A { Object a = new Box<>(); }",
  });
  expect(await references("Box", { glob: "*.tsx" })).toMatch(
    /^Calls:\na.tsx:2 in Page: .*\n\nImports and exports:\na.tsx:1: .*\n\n\(Parsed 1 file/,
  );
  expect(await references("Box", { glob: "*.java" })).toMatch(/^Calls:\nA.java:1 in A/);
});

test("finds the definition of a very common name, and says that its uses are capped", async () => {
  // As text, so that no process is started to read each of them.
  const users = Array.from({ length: 45 }, (_, n) => [`a/${n}.rb`, "get();\n".repeat(25)]);
  const { definition, references } = await toolsFor({ ...Object.fromEntries(users), "z.ts": "function get() {}" });
  expect(await definition("get")).toMatch(/^z.ts:1\n/);
  expect(await references("get")).toMatch(/Capped: \d+ more are not shown[^]*Capped: the name is in more places/);
});

test("searches other languages as text, and says so", async () => {
  const { definition, references } = await toolsFor({ "a.rb": "def total\n  1\nend\nputs total\n" });
  const note = "(Text search in 1 file, which may match comments and strings.)";
  expect(await definition("total")).toBe(answer("a.rb:1", "1 def total", "2   1", "3 end", "", note));
  expect(await references("total")).toContain("a.rb:4: puts total");
});

test("falls back to text, and says so, where a grammar cannot be loaded", async () => {
  vi.resetModules();
  vi.doMock("@ast-grep/lang-go", () => ({ default: { libraryPath: import.meta.filename, extensions: ["go"] } }));
  onTestFinished(() => {
    vi.doUnmock("@ast-grep/lang-go");
    vi.resetModules();
  });
  const fresh = await import("./read-tools");
  const { definition } = toolsOn(await checkoutOfChange({ x: "x" }, { "a.go": "func Pay() {\n}\n" }), fresh.readTools);
  expect(await definition("Pay")).toMatch(/^a.go:1\n1 func Pay\(\) \{\n2 \}\n\n\(The parser could not be loaded/);
});
