import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { checkoutOf, checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { fixtureRepo } from "@/lib/git/testing/fixture-repo";
import { buildCohorts } from "./build-cohorts";

type Files = Record<string, string>;

async function cohortsOf(change: Record<string, string | null>, base: Files = {}) {
  const checkout = await checkoutOfChange({ "untouched.txt": "", ...base }, change);
  return buildCohorts(checkout, await checkout.changes());
}
const pathsOf = async (change: Files, base?: Files) => (await cohortsOf(change, base)).map(({ paths }) => paths);
const many = (count: number, file: (index: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => file(index)));

describe("imports", () => {
  test.each([
    ["a relative path", 'import { x } from "../../z/src/money/round";'],
    ["a .js name for a .ts file", "export * from '../../z/src/money/round.js';"],
    ["several lines, CRLF and a BOM", '\uFEFFimport {\r\n  x,\r\n} from "../../z/src/money/round";\r\n'],
    ["require", 'const x = require("../../z/src/money/round");'],
    ["a dynamic import", 'await import("../../z/src/money/round");'],
    ["an alias", 'import { x } from "@/money/round";'],
    ["a workspace package", 'import { x } from "@shop/z/money/round";'],
  ])("follows %s", async (_, line) => {
    const change = { "packages/a/src/page.ts": line, "packages/z/src/money/round.ts": "export const x = 1;" };
    expect(await pathsOf(change, { "packages/z/package.json": '{ "name": "@shop/z" }' })).toEqual([
      ["packages/z/src/money/round.ts", "packages/a/src/page.ts"],
    ]);
  });

  test("follows an index file, a package's entry and a style sheet", async () => {
    const page = 'import "../money/";\nimport "kit";\nimport "../styles/page.css";';
    const change = { "app/page.tsx": page, "money/index.ts": "1", "ui/src/index.ts": "2", "styles/page.css": "a {}" };
    expect(await pathsOf(change, { "ui/package.json": '{ "name": "kit" }' })).toEqual([
      ["money/index.ts", "styles/page.css", "ui/src/index.ts", "app/page.tsx"],
    ]);
  });

  test("takes neither an installed package nor an example in a comment for a link", async () => {
    const page = 'import path from "path";\n/**\n * import x from "../tools/path";\n */';
    expect(await pathsOf({ "app/page.ts": page, "tools/path.ts": "1" })).toHaveLength(2);
  });

  test.each([
    "import os, shop.money.tax as tax",
    "from shop.money.tax import rate",
    "from shop.money import (\n    other,  # why\n    tax,\n)",
    "from ..money.tax import *",
    "from ..money import tax",
  ])("follows Python's %j", async (line) => {
    const change = { "src/shop/api/view.py": line, "src/shop/money/tax.py": "rate = 1" };
    expect(await pathsOf(change, { "src/shop/__init__.py": "" })).toEqual([
      ["src/shop/money/tax.py", "src/shop/api/view.py"],
    ]);
  });

  test("follows Go's imports within the module, and names within a package", async () => {
    const cohorts = await cohortsOf(
      {
        "api/serve.go": 'package api\nimport (\n\t"errors"\n\tm "example.com/shop/money"\n)',
        "errors/wrap.go": "package errors",
        "money/add.go": "package money\nfunc Add() { round() }",
        "money/add_test.go": "package money",
        "money/round.go": "package money\nfunc round() {}",
      },
      { "go.mod": "module example.com/shop\n", "cmd/main.go": 'package main\nimport "example.com/shop/money"' },
    );
    expect(cohorts).toEqual([
      {
        name: "money",
        paths: ["money/round.go", "money/add.go", "api/serve.go", "money/add_test.go"],
        dependents: 1,
      },
      { name: "errors/wrap.go", paths: ["errors/wrap.go"], dependents: 0 },
    ]);
  });

  test.each(["shop.money.Tax", "static shop.money.Tax.rate", "shop.money.*"])("follows Java's %s", async (name) => {
    const change = {
      "src/main/java/shop/api/Api.java": `import ${name};\nclass Api {}`,
      "src/main/java/shop/money/Tax.java": "class Tax {}",
      "src/test/java/shop/money/TaxTest.java": "class TaxTest {}",
    };
    const [api, tax, taxTest] = Object.keys(change);
    expect(await pathsOf(change)).toEqual([[tax, api, taxTest]]);
  });
});

describe("grouping", () => {
  test("links a name that is used through an unchanged index file", async () => {
    const change = {
      "app/page.ts": 'import { applyTax } from "../money";',
      "money/tax.ts": "export function applyTax() {}",
    };
    expect(await pathsOf(change, { "money/index.ts": 'export * from "./tax";' })).toEqual([
      ["money/tax.ts", "app/page.ts"],
    ]);
  });

  test("orders a cycle, with the tests last", async () => {
    expect(
      await pathsOf({ "a.ts": 'import "./b";', "b.ts": 'import "./a";\nimport "./c";', "c.ts": "1", "a.test.ts": "2" }),
    ).toEqual([["c.ts", "b.ts", "a.ts", "a.test.ts"]]);
  });

  test("does not let a hub fuse the features that use it", async () => {
    const cohorts = await cohortsOf({
      "core/log.ts": "export {};",
      ...many(9, (n) => [`features/f${n}/index.ts`, 'import "../../core/log";']),
      ...many(9, (n) => [`features/f${n}/index.test.ts`, 'import "../../core/log";']),
    });
    expect(cohorts).toHaveLength(10);
    expect(cohorts.slice(0, 2)).toEqual([
      { name: "core/log.ts", paths: ["core/log.ts"], dependents: 9 },
      { name: "features/f0", paths: ["features/f0/index.ts", "features/f0/index.test.ts"], dependents: 0 },
    ]);
  });

  test("cuts a long chain of imports", async () => {
    const groups = await pathsOf(many(30, (n) => [`chain/${n}.ts`, `import "./${n + 1}";`]));
    expect(Math.max(...groups.map(({ length }) => length))).toBeLessThanOrEqual(12);
  });

  test("goes by name and folder in other languages, with tests and then docs last", async () => {
    const names =
      "docs/a.md docs/b.md e2e/flows/a/run.sh e2e/flows/b/run.sh models/cart.rb models/user.rb spec/cart_spec.rb";
    const cohorts = await cohortsOf(Object.fromEntries(names.split(" ").map((path) => [path, path])));
    expect(cohorts.map(({ name, paths }) => [name, paths.length])).toEqual([
      ["models", 3],
      ["e2e/flows tests", 2],
      ["docs", 2],
    ]);
  });
});

describe("ranking", () => {
  test("counts importers behind an index file, and no tests", async () => {
    const cohorts = await cohortsOf(
      { "a/rare.ts": "a long\nchange\n", "z/common.ts": "1" },
      {
        "z/index.ts": 'export * from "./common";',
        "use/rare.ts": 'import "../a/rare";',
        ...many(2, (n) => [`use/${n}.ts`, 'import "../z";']),
        ...many(5, (n) => [`use/${n}.test.ts`, 'import "../a/rare";']),
      },
    );
    expect(cohorts.map(({ name, dependents }) => [name, dependents])).toEqual([
      ["z/common.ts", 3],
      ["a/rare.ts", 1],
    ]);
  });

  test("counts what still imports a deleted or renamed file", async () => {
    const repo = fixtureRepo({ "a/gone.ts": "1", "b/old.ts": "2", "use.ts": 'import "./a/gone";\nimport "./b/old";' });
    repo.branch("change");
    repo.commit({ "a/gone.ts": null });
    repo.rename("b/old.ts", "b/new.ts");
    const checkout = await checkoutOf(repo);
    expect(await buildCohorts(checkout, await checkout.changes())).toMatchObject([
      { dependents: 1 },
      { dependents: 1 },
    ]);
  });
});

test("reads nothing for one file, and falls back to folders when reading fails", async () => {
  const checkout = await checkoutOfChange({ x: "" }, { "a/a.ts": 'import "../b/b";', "a/c.ts": "1", "b/b.ts": "2" });
  const files = await checkout.changes();
  const listFiles = vi.spyOn(checkout, "listFiles").mockRejectedValue(new Error("git died"));

  expect(await buildCohorts(checkout, files.slice(2))).toEqual([{ name: "b", paths: ["b/b.ts"], dependents: 0 }]);
  expect(listFiles).not.toHaveBeenCalled();
  expect((await buildCohorts(checkout, files)).map(({ paths }) => paths)).toEqual([["a/a.ts", "a/c.ts"], ["b/b.ts"]]);
});

test("holds each file once, under unique names, whatever the order of the input", async () => {
  const folders = ["", "src/", "src/a/", "lib/a/", "src/Ñandú [id]/", "tests/", "docs/"];
  const paths = folders.flatMap((folder) =>
    ["index.ts", "a.ts", "b.js", "a.test.ts", "a.py", "test_a.py", "a.go", "A.java", "a.md"].map(
      (name) => folder + name,
    ),
  );
  const [targets = []] = fc.sample(
    fc.array(fc.subarray(paths, { maxLength: 3 }), { minLength: paths.length, maxLength: paths.length }),
    { seed: 3, numRuns: 1 },
  );
  const contents = paths.map((path, index) => {
    const up = "../".repeat(path.split("/").length - 1) || "./";
    return [path, targets[index]!.map((target) => `import "${up}${target}";\n`).join("")];
  });
  const checkout = await checkoutOfChange({ x: "x" }, Object.fromEntries(contents));
  const changes = await checkout.changes();

  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(changes), async (files) => {
      const cohorts = await buildCohorts(checkout, files);
      expect(cohorts.flatMap((cohort) => cohort.paths).sort()).toEqual(files.map(({ path }) => path).sort());
      expect(new Set(cohorts.map(({ name }) => name).filter(Boolean)).size).toBe(cohorts.length);
      expect(await buildCohorts(checkout, files.toReversed())).toEqual(cohorts);
    }),
    { seed: 3, numRuns: 8 },
  );
});

test("settings come after source, tests and docs, however large they are", async () => {
  const change = { "ci/build.yml": "a: 1\n".repeat(50), "docs/use.md": "1", "e2e/a.spec.ts": "1", "src/pay.ts": "1" };
  expect((await pathsOf(change)).flat()).toEqual(["src/pay.ts", "e2e/a.spec.ts", "docs/use.md", "ci/build.yml"]);
});
