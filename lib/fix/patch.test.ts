import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { editTools } from "@/lib/agents/tools/edit-tools";
import { EditedCheckout } from "@/lib/agents/tools/edited-checkout";
import { MemoryStore } from "@/lib/engine/memory-store";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { sharedDir } from "@/lib/git/testing/fixture-repo";
import type { Checkout } from "@/lib/ports/checkout";
import { fakeKey } from "@/lib/secrets/testing/fake-secrets";
import { cautionsOn } from "./check-patch";
import { exactPatch, holdsSecret, shownPatch } from "./patch";

const SECRET = ["q8Zr", "T2vL", "x9Wp", "K4mN", "b7Yc"].join("");
const numbers = (prefix: string) => Array.from({ length: 2_100 }, (_, index) => `${prefix}${index}`).join("\n");

let checkout: Checkout;
beforeAll(async () => {
  checkout = await checkoutOfChange(
    { "package.json": '{\n"scripts": {\n"test": "node ./tools/all.js"\n}}', "test/a.test.js": "a\n" },
    {
      "crlf.txt": "\uFEFFone\r\ntwo\r\nthree",
      "whole.txt": "\uFEFFone\r\n",
      "mixed.txt": "one\ntwo\r\nthree\nfour\n",
      'a "b" é.txt': "one",
      "run.sh": { executable: "one\n" },
      "gone.sh": { executable: "one\n" },
      "long.txt": numbers("a"),
      "db.js": `const password = "${SECRET}";\nconnect(1);\n`,
      "key.js": ["const pem = `", fakeKey.header, ...fakeKey.body, `${fakeKey.footer}\`;`, "sign(1);\n"].join("\n"),
      "app.yml": `apiVersion: v1\nkind: Secret\nmetadata:\n  name: app\nstringData:\n  a: ""\n  b: ""\n  signing: ${SECRET}\ntype: Opaque\n`,
      link: { symlink: "run.sh" },
    },
  );
});

async function editor() {
  const edited = await EditedCheckout.open(checkout, new MemoryStore(), "edits");
  let calls = 0;
  const call = (name: string, args: object) =>
    editTools(edited)
      .find(({ spec }) => spec.name === name)!
      .call(JSON.stringify(args), String(calls++));
  return {
    edits: edited.edits,
    edit: (path: string, old_text: string, new_text: string) => call("edit_file", { path, old_text, new_text }),
    write: (path: string, content: string) => call("write_file", { path, content }),
    remove: (path: string) => call("delete_file", { path }),
  };
}

test("git applies the patch exactly, and each file keeps its endings, BOM, mode and secrets", async () => {
  const { edits, edit, write, remove } = await editor();
  await edit("crlf.txt", "two\nthree", "2\n3");
  await write("whole.txt", "one\ntwo\n");
  await edit("mixed.txt", "two\nthree", "two\n3");
  await edit('a "b" é.txt', "one", "1\n");
  await edit("run.sh", "one\n", "1");
  await edit("db.js", "connect(1)", "connect(2)");
  await write("long.txt", numbers("b"));
  await write("new/empty file.txt", "");
  await write("new/a b.txt", "new");
  await remove("gone.sh");
  expect(edits).toMatchObject({
    "crlf.txt": "\uFEFFone\r\n2\r\n3",
    "whole.txt": "\uFEFFone\r\ntwo\r\n",
    "mixed.txt": "one\ntwo\r\n3\nfour\n",
    "db.js": `const password = "${SECRET}";\nconnect(2);\n`,
  });

  const cwd = sharedDir();
  await checkout.exportTree("head", cwd);
  execFileSync("git", ["apply"], { cwd, input: await exactPatch(edits, checkout), stdio: "pipe" });
  for (const [path, text] of Object.entries(edits))
    expect(existsSync(`${cwd}/${path}`) ? readFileSync(`${cwd}/${path}`, "utf8") : null, path).toBe(text);
  expect(statSync(`${cwd}/run.sh`).mode & 0o100).toBeTruthy();

  const shown = await shownPatch(edits, checkout);
  expect(shown).toContain(' const password = "[REDACTED]";\n-connect(1);\n+connect(2);');
  expect(shown).not.toContain(SECRET);
});

test.each([
  ["key.js", "sign(1)", true],
  ["db.js", "connect(1)", true],
  ["app.yml", "Opaque", true],
  ["crlf.txt", "one", false],
  ["mixed.txt", "three", false],
])("whether a patch of %s holds a secret", async (path, text, expected) => {
  const { edits, edit } = await editor();
  await edit(path, text, "other");
  const patch = await exactPatch(edits, checkout);
  expect(holdsSecret({ patch, shownPatch: await shownPatch(edits, checkout) })).toBe(expected);
});

test.each([".github/workflows/ci.yml", ".env", ".control-center.yml", "link", "link/a", "../a", "/a", ".git/config"])(
  "%s cannot be written",
  async (path) => {
    const { edits, write } = await editor();
    await expect(write(path, "text")).rejects.toThrow();
    expect(edits).toEqual({});
  },
);

test("a secret is neither overwritten nor uncovered", async () => {
  const { edit, write } = await editor();
  await expect(write("db.js", 'const password = "[REDACTED]";\n')).rejects.toThrow("would overwrite a secret");
  await expect(edit("db.js", "const password", "const word")).rejects.toThrow("would uncover a secret");
});

test.each([
  ["src/a.js", "a", 0],
  ["test/b.test.js", "test()", 0],
  ["test/b.test.js", "test.only()", 1],
  ["test/a.test.js", "return;\na\n", 1],
  ["package.json", "{}", 1],
  ["web/vitest.config.ts", "", 1],
  ["conftest.py", "", 1],
  ["tools/all.js", "", 1],
  ["src/__mocks__/a.js", "", 1],
  ["node_modules/assert/index.js", "", 1],
])("writing %s as %j draws %i cautions", async (path, text, count) => {
  expect(await cautionsOn({ [path]: text }, checkout, "npm test")).toHaveLength(count);
});
