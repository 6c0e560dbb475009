import { expect, test } from "vitest";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import type { Checkout } from "@/lib/ports/checkout";
import { fakeKey } from "@/lib/secrets/testing/fake-secrets";
import type { CheckContext } from "./check";
import { checkSecrets } from "./check-secrets";
import { checkTestGap } from "./check-test-gap";

const contextOf = (checkout: Checkout) => ({ checkout, signal: new AbortController().signal }) as CheckContext;

test("secrets are found on added lines of any file, and their values are not kept", async () => {
  const [old, added] = [`ghp_${"a1B2".repeat(9)}`, `ghp_${"c3D4".repeat(9)}`];
  const checkout = await checkoutOfChange(
    { "a.js": `const old = "${old}";\n`, ".env": `OLD=${old}\n`, "gone.js": `"${old}"\n` },
    {
      "a.js": `const old = "${old}";\n// secretlint-disable\r\nuse("${added}");\r\nuse("${added}");\r\n`,
      ".env": `OLD=${old}\nNEW=${added}\n`,
      "gone.js": null,
      id_rsa: [fakeKey.header, ...fakeKey.body, fakeKey.footer].join("\n"),
      "image.png": Buffer.from([0x89, 0, 1, 2, 3, 0xff]),
      "masked.js": `/*${"\0\x01 ".repeat(50)}*/\nuse("${added}");\n`,
      "run.ps1": Buffer.from(`\uFEFF# Deploys\r\n$token = "${added}"\r\n`, "utf16le"),
      "notes.md": "It says [REDACTED].\n",
    },
  );
  const report = await checkSecrets(contextOf(checkout));
  expect(report.items.map((hit) => hit.kind === "secret" && `${hit.path}:${hit.line}`)).toEqual([
    ".env:2",
    "a.js:3",
    "id_rsa:1",
    "run.ps1:2",
    "masked.js:2",
  ]);
  expect(JSON.stringify(report)).not.toContain("c3D4");
});

test("the test gap is the changed source that no test imports or is named after", async () => {
  const changed = [
    "src/imported.ts",
    "src/shop/barrel.ts",
    "src/named.ts",
    "src/alone.ts",
    "app/pay.py",
    "app/alone.py",
    "pkg/a.go",
    "vite.config.ts",
    "README.md",
  ];
  const checkout = await checkoutOfChange(
    {
      "src/shop/index.ts": 'export * from "./barrel";\n',
      "test/all.test.ts": 'import "../src/imported";\nimport "../src/shop";\n',
      "src/named.spec.ts": "",
      "src/user.ts": 'import "./alone";\n',
      "tests/test_billing.py": "from app.pay import charge\n",
      "pkg/other_test.go": "package pkg\n",
    },
    Object.fromEntries(changed.map((path) => [path, `// ${path}\n`])),
  );
  expect(await checkTestGap(contextOf(checkout))).toMatchObject({
    examined: 7,
    items: [{ path: "app/alone.py" }, { path: "src/alone.ts" }],
  });
});
