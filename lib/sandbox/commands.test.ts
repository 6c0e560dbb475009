import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { temporaryDir, type FixtureFiles } from "@/lib/git/testing/fixture-repo";
import { commandsOf } from "./commands";
import { inferGo } from "./infer/go";
import { inferNode } from "./infer/node";
import { inferPython } from "./infer/python";
import { openSandbox } from "./open-sandbox";
import { requireReady } from "./require-ready";
import { hasSandbox } from "./testing/has-sandbox";

const json = JSON.stringify;
const project = (files: Record<string, string>, changed: string[] = []) => ({
  files: Object.keys(files),
  changed,
  has: (path: string) => path in files,
  read: async (path: string) => files[path] ?? "",
});
const manifest = (more: object = {}) => json({ devDependencies: { left: "1" }, ...more });
const { signal } = new AbortController();

test.each([
  [{}, {}, /^npm install /],
  [{ "package-lock.json": "" }, {}, /^npm ci /],
  [{ "pnpm-lock.yaml": "lockfileVersion: '6.0'" }, {}, /pnpm@8 && pnpm install --frozen-lockfile$/],
  [{ "pnpm-lock.yaml": "", "yarn.lock": "" }, { packageManager: "yarn@1.22.1+sha1.a" }, /yarn@1.22.1 && yarn install/],
  [{ "yarn.lock": "__metadata:" }, {}, /cli-dist@4 && yarn install/],
  [{ "yarn.lock": "", "bun.lockb": "" }, {}, /yarn@1 && yarn install/],
  [{ "bun.lock": "" }, { packageManager: "bun@1.2.20; echo" }, /bun@1.2.20 && .*bun install/],
])("a Node project with %j and %j", async (files, more, command) => {
  const found = await inferNode(project({ "package.json": manifest(more), "a.js": "", ".npmrc": "", ...files }));
  expect(found?.setup?.command).toMatch(command);
  expect(found?.setup?.files).toEqual([...new Set(["package.json", found?.setup?.from, ".npmrc"])]);
});

test.each([
  [{ test: "node --test" }, "npm test --"],
  [{ test: "TZ=UTC jest -i" }, "npm test --"],
  [{ test: "node --import tsx --test src/*.test.ts" }, "node --import tsx --test"],
  [{ test: "tsc --noEmit && vitest --run && vitest -c b.ts" }, "node_modules/.bin/vitest run --coverage.enabled=false"],
  [
    { test: "cross-env A=1 jest --watchAll --config j.js" },
    "A=1 node_modules/.bin/jest --coverage=false --config j.js",
  ],
  [
    {
      test: "npm run lint && npm run unit",
      lint: "eslint .",
      unit: "node wrap.js mocha test/**/*.js --timeout 30 --exit",
    },
    "node_modules/.bin/mocha --timeout 30 --exit",
  ],
  [{ test: "npm test", "test:watch": "other" }, "npm test --"],
  [{ test: 'echo "Error: no test specified" && exit 1', "test:w": "other --watch" }, undefined],
])("the scripts %j give a command that ends and takes one file", async (scripts, command) => {
  expect((await inferNode(project({ "package.json": json({ scripts }) })))?.tests[0]?.command).toBe(command);
});

test("the changed workspace's tests come first, and a copied folder ties the install to its commit", async () => {
  const unit = json({ scripts: { test: "node --test" } });
  const files = {
    "package.json": json({ scripts: { test: "turbo test" } }),
    "pnpm-workspace.yaml": "packages: ['./packages/*']",
    "packages/a/package.json": unit,
    "packages/b/package.json": unit,
    "examples/package.json": unit,
  };
  const found = await inferNode(project(files, ["packages/b/index.js"]));
  expect(found?.tests[0]?.command).toBe("cd packages/b && npm test --");
  expect(found?.setup?.files?.toSorted()).toEqual(Object.keys(files).slice(0, -1).sort());
  expect((await inferNode(project({ ...files, "pnpm-lock.yaml": "type: directory" })))?.setup?.files).toBeNull();
});

test.each([
  [{ "uv.lock": "", "pyproject.toml": "" }, "uv sync", ["uv.lock", "pyproject.toml"]],
  [{ "poetry.lock": "", "pyproject.toml": "" }, "--no-root", ["poetry.lock", "pyproject.toml"]],
  [{ "requirements.txt": "-r in/a.txt", "in/a.txt": "six" }, "-r requirements.txt", ["requirements.txt", "in/a.txt"]],
  [{ "requirements.txt": "six\n-e ." }, "-r requirements.txt", null],
  [{ "pyproject.toml": "[project]" }, "-e '.", null],
])("a Python project with %j", async (files, command, key) => {
  const found = await inferPython(project({ "src/a.py": "", "conftest.py": "", ...files }));
  expect(found?.setup).toMatchObject({ command: expect.stringContaining(command), files: key });
  expect(found?.tests[0]?.command).toMatch(/\.venv.* PYTHONPATH=src python3 -m pytest$/);
});

test("a Go module is downloaded unless it is vendored", async () => {
  const files = { "go.mod": "", "go.sum": "", "a.go": "" };
  expect((await inferGo(project(files)))?.setup?.files).toEqual(["go.mod", "go.sum"]);
  expect((await inferGo(project({ ...files, "vendor/modules.txt": "" })))?.setup).toBeNull();
});

test("the config wins over what was saved, that over what is inferred, and the change has no say", async () => {
  const checkout = await checkoutOfChange(
    { ".control-center.yml": "test: make check", "package.json": `\uFEFF${manifest()}` },
    { "yarn.lock": "" },
  );
  expect(await commandsOf(checkout, { setup: "make", test: "saved" })).toMatchObject({
    setup: { command: "make", files: null },
    tests: ["make check"],
    origins: { setup: { kind: "saved" }, test: { kind: "config" } },
  });
  const { origins } = await commandsOf(checkout, { setup: null, test: null });
  expect(origins.setup).toEqual({ kind: "inferred", from: "package.json" });
});

describe.runIf(hasSandbox)("in the sandbox", () => {
  test("two bases with the same manifests share an install, which holds nothing of their code", async () => {
    const folder = temporaryDir();
    mkdirSync(`${folder}/package`);
    const scripts = { postinstall: "cat /proc/sys/kernel/random/uuid > id; ls ../.. > saw" };
    writeFileSync(`${folder}/package/package.json`, json({ name: "left", version: "1.0.0", scripts }));
    const files = {
      "left.tgz": execFileSync("tar", ["-cz", "-C", folder, "package"]),
      "package.json": json({ dependencies: { left: "file:left.tgz" }, scripts: { prepare: "touch built" } }),
    };
    const sandbox = await openSandbox({ cacheKey: "shared" });
    async function installed(more: FixtureFiles) {
      const checkout = await checkoutOfChange({ ...files, ...more }, { "new.js": "" });
      const { setup } = await sandbox.commands(checkout);
      const command = "cat node_modules/left/id node_modules/left/saw; test -e built && echo built";
      return (await sandbox.run({ checkout, at: "head", setup, command }, signal)).output;
    }
    const first = await installed({ "code.js": "1" });
    expect(first).toMatch(/^[\da-f-]{36}\n/);
    expect(first).not.toMatch(/code\.js|built/);
    expect(await installed({ "code.js": "2" })).toBe(first);
    expect(await installed({ "code.js": "2", ".npmrc": "fund=false" })).not.toBe(first);
  });

  test("what is missing is named", async () => {
    const checkout = await checkoutOfChange({ "Cargo.lock": "" }, { "a.rs": "" });
    const check = async (setup: string | null, test: string | null) =>
      requireReady(await openSandbox({ cacheKey: "missing", saved: { setup, test } }), checkout, signal);
    await expect(check(null, null)).rejects.toThrow("no test command");
    await expect(check(null, "A=1 absent test")).rejects.toThrow("needs absent, which is not in the sandbox");
    await expect(check("absent fetch", "true")).rejects.toThrow(/program that is not in the sandbox[^]*absent/);
  });
});
