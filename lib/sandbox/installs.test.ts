import { execFileSync, spawnSync } from "node:child_process";
import { describe, expect, test, vi } from "vitest";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import type { FixtureFiles } from "@/lib/git/testing/fixture-repo";
import { testProgram } from "@/scripts/test-programs.mjs";
import { openSandbox } from "./open-sandbox";
import { hasSandbox } from "./testing/has-sandbox";
import { GO_SUM, startRegistry } from "./testing/registry";

const go = testProgram("go");
const hasPython = spawnSync("python3", ["-c", "import ensurepip"]).status === 0;

/** Runs the inferred test command on the change, after the inferred setup. */
async function runInferred(base: FixtureFiles, change: FixtureFiles, args: string) {
  const checkout = await checkoutOfChange(base, change);
  const sandbox = await openSandbox({ cacheKey: "installs" });
  const { setup, test } = await sandbox.commands(checkout);
  return sandbox.run({ checkout, at: "head", setup, command: `${test} ${args}` }, new AbortController().signal);
}

describe.runIf(hasSandbox && hasPython)("with no config file", { timeout: 120_000 }, () => {
  test("pip installs from a private index, and a test imports the package", async () => {
    vi.stubEnv("CONTROL_CENTER_SANDBOX_SETUP_ENV", "PIP_INDEX_URL");
    vi.stubEnv("PIP_INDEX_URL", `${await startRegistry()}/simple`);
    const testFile = `import double, shop, unittest
class Shop(unittest.TestCase):
    def test_pair(self): self.assertEqual(double.of(shop.PRICE), 4)
`;
    const run = await runInferred(
      { "requirements.txt": "double==1.0\n", "shop.py": "PRICE = 2\n" },
      { "shop.py": "PRICE = 3\n", "test_shop.py": testFile },
      "test_shop.py",
    );
    expect(run).toMatchObject({ exitCode: 1, output: expect.stringContaining("AssertionError: 6 != 4") });
  });

  test.runIf(go)("Go downloads from a private proxy, and builds with the module offline", async () => {
    vi.stubEnv("CONTROL_CENTER_SANDBOX_TOOLS", execFileSync(go!, ["env", "GOROOT"], { encoding: "utf8" }));
    vi.stubEnv("CONTROL_CENTER_SANDBOX_SETUP_ENV", "GOPROXY");
    vi.stubEnv("GOPROXY", `${await startRegistry()}/go`);
    const source = (price: number) => `package shop\n\nimport "example.com/double"\n\nvar Pair = double.Of(${price})\n`;
    const run = await runInferred(
      {
        "go.mod": "module shop\n\ngo 1.18\n\nrequire example.com/double v1.0.0\n",
        "go.sum": GO_SUM,
        "shop.go": source(2),
      },
      // With a test file, Go would first compile much of its standard library.
      { "shop.go": source(3) },
      "./...",
    );
    expect(run).toMatchObject({ exitCode: 0, output: expect.stringMatching(/shop\s+\[no test files\]/) });
  });
});
