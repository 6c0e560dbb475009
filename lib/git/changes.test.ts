import { describe, expect, it } from "vitest";
import type { Checkout } from "@/lib/ports/checkout";
import { REDACTED } from "@/lib/review/diff";
import { fakeKey, fakeToken } from "@/lib/secrets/testing/fake-secrets";
import { checkoutOf, checkoutOfChange } from "./testing/checkout-of";
import { fixtureRepo, type FixtureFiles } from "./testing/fixture-repo";

const numbered = (name: string, count = 20) => Array.from({ length: count }, (_, i) => `${name} ${i + 1}\n`).join("");
const archive = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0xff, 0xfe, 3]);

async function changesOf(base: FixtureFiles, change: FixtureFiles) {
  const changes = await (await checkoutOfChange(base, change)).changes();
  return Object.fromEntries(changes.map((file) => [file.path, file]));
}

async function skipReasons(checkout: Checkout) {
  return Object.fromEntries((await checkout.changes()).map(({ path, skipReason }) => [path, skipReason]));
}

describe("the diff", () => {
  it("has three lines of context, and joins hunks one line apart", async () => {
    const before = numbered("line", 40);
    const after = before.replace("line 5\n", "five\n").replace("line 13\n", "").replace("line 30\n", "thirty\n");
    const { "a.txt": file } = await changesOf({ "a.txt": before }, { "a.txt": after });
    expect(file).toMatchObject({ status: "modified", additions: 2, deletions: 3, previousPath: null, modeNote: null });
    expect(file?.hunks).toMatchObject([
      { oldStart: 2, oldLines: 15, newStart: 2, newLines: 14, context: "line 1" },
      { oldStart: 27, oldLines: 7, newStart: 26, newLines: 7 },
    ]);
  });

  it("keeps every path's true name, for reading, searching, history and blame too", async () => {
    const paths = ["Ñandú/pay.py", "app/(shop)/[id]/page.tsx", "a b/c d", `q"'\\`, "t\tn\nx", "-rf", ":(top)x", "*"];
    const checkout = await checkoutOfChange({}, Object.fromEntries(paths.map((path, i) => [path, `file ${i}\n`])));
    const changes = await checkout.changes();
    for (const [i, path] of paths.entries()) {
      expect(changes.find((file) => file.path === path)?.hunks[0]?.lines).toEqual([`+file ${i}`]);
      expect(await checkout.readFile(path, "head")).toBe(`file ${i}\n`);
      const { matches } = await checkout.search({ pattern: `file ${i}`, glob: path, at: "head", limit: 9 });
      expect(matches).toEqual([{ path, line: 1, text: `file ${i}` }]);
      expect(await checkout.history(path, "head", 9)).toHaveLength(1);
      expect(await checkout.blame(path, "head", 1, 1)).toHaveLength(1);
    }
  });

  it("describes renames, deletions, modes, symlinks, type changes and empty files", async () => {
    const files = await changesOf(
      { old: numbered("a"), edit: numbered("b"), gone: "x\n", run: "r\n", swap: "s\nt\n", zz: "1\n" },
      {
        old: null,
        new: numbered("a"),
        edit: null,
        edited: `${numbered("b")}more\n`,
        gone: null,
        empty: "",
        run: { executable: "r\n" },
        link: { symlink: "../out" },
        swap: { symlink: "run" },
        zz: "2\n",
      },
    );
    expect(files).toMatchObject({
      new: { status: "renamed", previousPath: "old", hunks: [] },
      edited: { status: "renamed", previousPath: "edit", additions: 1 },
      gone: { status: "deleted", deletions: 1 },
      empty: { status: "added", hunks: [], skipReason: null },
      run: { modeNote: "100644 → 100755", hunks: [] },
      link: { modeNote: "symlink", hunks: [{ lines: ["+../out"] }] },
      swap: { modeNote: "100644 → symlink", hunks: [{ oldLines: 2, newLines: 1, lines: ["-s", "-t", "+run"] }] },
      zz: { hunks: [{ lines: ["-1", "+2"] }] },
    });
  });

  it("shows a submodule that .gitmodules says to ignore, and names its commit", async () => {
    const repo = fixtureRepo({ ".gitmodules": '[submodule "s"]\npath = s\nurl = ./s\nignore = all\n' });
    repo.branch("change");
    repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},s`);
    repo.git("commit", "-m", "Add a submodule");
    const checkout = await checkoutOf(repo);
    expect(await checkout.changes()).toMatchObject([{ path: "s", modeNote: "submodule", additions: 1 }]);
    // Waivers rest on this id, and must end with a bump.
    expect([await checkout.contentId("s", "head"), await checkout.readFile("s", "head")]).toEqual([
      "1".repeat(40),
      null,
    ]);
  });

  it("gives clean lines whatever the bytes", async () => {
    const patch = "diff --git a/x b/x\n-- a\n@@ -1 +1 @@\n";
    const latin = Buffer.from("caf\xe9\n", "latin1");
    const files = await changesOf({}, { crlf: "\uFEFFa\r\nb\r\n", open: "a\nb", latin, patch });
    expect(files).toMatchObject({
      crlf: { hunks: [{ lines: ["+a", "+b"] }] },
      open: { hunks: [{ lines: ["+a", "+b"] }] },
      latin: { hunks: [{ lines: ["+caf\uFFFD"] }] },
      patch: { hunks: [{ lines: ["+diff --git a/x b/x", "+-- a", "+@@ -1 +1 @@"] }] },
    });
  });

  it("refuses more than 10,000 files", async () => {
    const checkout = await checkoutOfChange(
      {},
      Object.fromEntries(Array.from({ length: 10_001 }, (_, i) => [i, "a\n"])),
    );
    await expect(checkout.changes()).rejects.toMatchObject({ code: "too_large" });
  });

  it("refuses more than 50 MB", async () => {
    const megabyte = `${"x".repeat(1023)}\n`.repeat(1024);
    const checkout = await checkoutOfChange(
      {},
      Object.fromEntries(Array.from({ length: 51 }, (_, i) => [i, megabyte])),
    );
    await expect(checkout.changes()).rejects.toThrow("50 MB");
  });
});

describe("skip reasons", () => {
  const generated = "// Code generated by protoc. DO NOT EDIT.\n";

  it("follow names and content", async () => {
    const certificate = `# Our authority\n-----BEGIN CERTIFICATE-----\n${fakeKey.body.join("\n")}\n-----END CERTIFICATE-----\n`;
    const code = "start();\nstop();\n";
    const cases: [path: string, contents: string | Buffer, reason: string | null][] = [
      ["web/package-lock.json", "{}\n", "lock file"],
      ["Cargo.lock", "\n", "lock file"],
      ["a.tgz", archive, "binary"],
      ["text.png", "text\n", null],
      [".env", "A=1\n", "credential file"],
      ["api/.ENV.Production", "B=1\n", "credential file"],
      ["deploy/id_ed25519", code, "credential file"],
      [".npmrc", "//registry.example.com/:_authToken=short\n", "credential file"],
      [".envrc", "export DB=postgres://app:pw@db/app\n", "credential file"],
      ["credentials.json", '{\n  "password": "two words"\n}\n', "credential file"],
      ["tls/server.KEY", "correct horse battery\n", "credential file"],
      ["tls/both.pem", certificate + [fakeKey.header, ...fakeKey.body, fakeKey.footer].join("\n"), "credential file"],
      ["tls/ca.pem", certificate, null],
      ["web/.npmrc", "always-auth=true\n//registry.example.com/:_authToken=${NPM_TOKEN}\n", null],
      ["web/.envrc", 'use flake\nexport TOKEN="$(pass show token)"\n', null],
      ["locales/de/credentials.json", '{ "password": "Passwort" }\n', null],
      ["forms/credentials.json", '{ "fields": ["user", "password"] }\n', null],
      ["bin/id_rsa_rotate", "#!/bin/sh\nssh-keygen\n", null],
      ...`.env.example src/.env.ts .env.sh id_ed25519.pub id_rsa_loader.py credentials.ts secrets/loader.py build/a.js
      dist/a.js vendor/a.go generated/a.ts written.min.js written.pb.go written.js.map`
        .split(/\s+/)
        .map((path): [string, string, null] => [path, code, null]),
      ["app.min.js", "a();".repeat(200), "generated"],
      ["app.js.map", '{"version":3}', "generated"],
      ["api.pb.go", generated, "generated"],
    ];
    const checkout = await checkoutOfChange({}, Object.fromEntries(cases));
    expect(await skipReasons(checkout)).toEqual(Object.fromEntries(cases.map(([path, , reason]) => [path, reason])));
    expect((await checkout.changes()).find(({ path }) => path === ".env")).toMatchObject({ hunks: [], additions: 1 });

    const unchanged = await checkoutOfChange(Object.fromEntries(cases), {});
    expect(await unchanged.readFile("web/.npmrc", "base")).toContain("always-auth");
    await expect(unchanged.readFile(".npmrc", "base")).rejects.toMatchObject({ code: "forbidden" });
  });

  it("do not take a comment that speaks of generated things for a header", async () => {
    const headers = {
      "// Generated ids are unique.\n// Do not modify them.\n": null,
      "// Generated by a template once, and ours since. Do not edit the ports.\n": null,
      "// @generated markers are parsed here\n": null,
      "/* @generated */\n": "generated",
      "# Generated by the protocol buffer compiler.  DO NOT EDIT!\r\n": "generated",
      "// This file is auto-generated, do not modify it\n": "generated",
    };
    const files = (code: string) => Object.fromEntries(Object.keys(headers).map((header, i) => [i, header + code]));
    const checkout = await checkoutOfChange(files("a\n"), files("b\n"));
    expect(Object.values(await skipReasons(checkout))).toEqual(Object.values(headers));
  });

  it("take attributes from the base's tip, and headers that were there before", async () => {
    const base = { "api.go": `${generated}a\n`, "own.go": `${generated}b\n`, "tool.go": `package x\n${generated}` };
    const repo = fixtureRepo(base);
    repo.branch("change");
    repo.commit({ "api.go": `${generated}c\n`, "own.go": "b\n", "tool.go": `package y\n${generated}` });
    repo.commit({ "sdk/gen/a.ts": "a\n", "sdk/gen/keep.min.js": "k\n" });
    repo.switchTo("main");
    repo.commit({ "sdk/.gitattributes": "gen/** linguist-generated\r\nkeep.min.js linguist-generated=false\r\n" });
    repo.switchTo("change");
    expect(await skipReasons(await checkoutOf(repo))).toEqual({
      "api.go": "generated",
      "own.go": null,
      "tool.go": null,
      "sdk/gen/a.ts": "generated",
      "sdk/gen/keep.min.js": null,
    });
  });

  it("ignore attributes and markers that the change adds", async () => {
    const files = await changesOf(
      { "a.go": "a\n" },
      { ".gitattributes": "* binary -diff linguist-generated\n", "a.go": `${generated}a\n`, "b.go": generated },
    );
    expect(Object.values(files)).toMatchObject(Array(3).fill({ skipReason: null, additions: 1 }));
  });

  it("do not hide source behind a rename, nor reveal credentials", async () => {
    const checkout = await checkoutOfChange(
      { "a.js": numbered("a"), "b.js": numbered("b"), ".env": numbered("c") },
      {
        "a.js": null,
        "b.js": null,
        ".env": null,
        "a.min.js": `${numbered("a")}x\n`,
        "yarn.lock": numbered("b"),
        notes: `${numbered("c")}x\n`,
      },
    );
    expect(await skipReasons(checkout)).toEqual({ "a.min.js": null, "yarn.lock": null, notes: "credential file" });
    await expect(checkout.readFile("notes", "head")).rejects.toMatchObject({ code: "forbidden" });
  });

  it("do not hide source behind NUL bytes", async () => {
    const change = {
      "a.js": "a\n//\0\n",
      "b.js": `//${"\0".repeat(9000)}\nrun()\n`,
      "c.js": `${numbered("c")}\0\n`,
      "d.js": "go();//\0\n",
    };
    const checkout = await checkoutOfChange(
      { "a.js": "a\n", "b.js": "b\n" },
      { ...change, "e.js": `/*${"\0\x01".repeat(5000)}*/\nrun()\n` },
    );
    expect(await skipReasons(checkout)).toEqual({
      "a.js": null,
      "b.js": null,
      "c.js": null,
      "d.js": null,
      "e.js": null,
    });
    expect((await checkout.changes())[0]?.hunks[0]?.lines).toEqual([" a", "+//␀"]);
    expect(await checkout.readFile("b.js", "head")).toContain("run()");
  });
});

describe("secrets in the diff", () => {
  const { header, body, footer } = fakeKey;
  const source = ["key = '''", header, ...body, footer, " '''", " 1", " 2", " 3", " 4", ""].join("\n");

  it("are redacted on every kind of line", async () => {
    const { a } = await changesOf({ a: `k ${fakeToken}\no ${fakeToken}\n` }, { a: `k ${fakeToken}\nn ${fakeToken}\n` });
    expect(a?.hunks[0]?.lines).toEqual([` k ${REDACTED}`, `-o ${REDACTED}`, `+n ${REDACTED}`]);
  });

  it("do not show in a hunk that holds only a part of a key", async () => {
    const changed = {
      "inside it": source.replace(`${body[10]}\n`, ""),
      "across its start": source.replace("key =", "pem ="),
      "without its header": source.replace(`${header}\n`, ""),
      "below it, where git takes its last line for the function": source.replace(" 4\n", " four\n"),
    };
    // Each differs in its last line, so that redacting one file's blob cannot cover for another.
    const apart = (textOf: (text: string) => string) =>
      Object.fromEntries(Object.entries(changed).map(([path, text], index) => [path, `${textOf(text)} ${index}\n`]));
    const files = await changesOf(
      apart(() => source),
      apart((text) => text),
    );
    for (const path of Object.keys(changed)) {
      expect(files[path]?.hunks, path).toHaveLength(1);
      expect(
        body.filter((line) => JSON.stringify(files[path]).includes(line)),
        path,
      ).toEqual([]);
    }
  });

  it("do not show in a hunk's context, where git cuts them short", async () => {
    const top = `const ${"a".repeat(40)} = "${fakeToken}";\n 1\n 2\n 3\n 4\n`.replace("aaaa", "a_a_");
    const { "a.ts": a } = await changesOf({ "a.ts": top }, { "a.ts": `${top} 5\n` });
    expect(a?.hunks[0]?.context).toMatch(/^const \w+ =$/);
  });
});
