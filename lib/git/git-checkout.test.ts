import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { SearchQuery } from "@/lib/ports/checkout";
import { REDACTED } from "@/lib/review/diff";
import { fakeKey, fakeToken } from "@/lib/secrets/testing/fake-secrets";
import { checkoutOf, checkoutOfChange } from "./testing/checkout-of";
import { fixtureRepo, type FixtureFiles } from "./testing/fixture-repo";

describe("readFile", () => {
  it("reads each revision, cleaned and redacted", async () => {
    const repo = fixtureRepo({ a: "base\n" });
    repo.branch("change");
    repo.commit({ a: `\uFEFFhead\r\n${fakeToken}\r\n`, "dir/b": "" });
    repo.switchTo("main");
    repo.commit({ a: "tip\n" });
    repo.switchTo("change");
    const checkout = await checkoutOf(repo);
    expect(await checkout.readFile("./a", "head")).toBe(`head\n${REDACTED}\n`);
    expect(await checkout.readFile("a", "base")).toBe("base\n");
    expect(await checkout.readFile("a", "base_tip")).toBe("tip\n");
    expect(await checkout.readFile("dir/b", "head")).toBe("");
    expect(await checkout.readFile("dir/b", "base")).toBeNull();
    expect(await checkout.readFile("dir", "head")).toBeNull();
    expect(await checkout.listFiles("head")).toEqual(["a", "dir/b"]);
  });

  it("stays inside the commit, and away from credentials and binaries", async () => {
    const outside = fixtureRepo({ private: "outside\n" }).dir;
    const links = { file: { symlink: join(outside, "private") }, dir: { symlink: outside }, env: { symlink: ".env" } };
    const checkout = await checkoutOfChange({ ".env": "A=1\n", png: Buffer.from([0x89, 0, 1]) }, links);
    expect(await checkout.readFile("file", "head")).toBe(join(outside, "private"));
    expect(await checkout.readFile("dir/private", "head")).toBeNull();
    expect(await checkout.readFile("env", "head")).toBe(".env");
    for (const path of ["../private", "a/../../private", join(outside, "private"), "png"]) {
      await expect(checkout.readFile(path, "head")).rejects.toMatchObject({ code: "invalid" });
    }
    for (const path of [".git/config", ".GIT/HEAD", ".env", "./.env/"]) {
      await expect(checkout.readFile(path, "head")).rejects.toMatchObject({ code: "forbidden" });
    }
  });
});

describe("search", () => {
  async function searcher(files: FixtureFiles) {
    const checkout = await checkoutOfChange(files, { ".gitattributes": "* binary\n" });
    return (query: Partial<SearchQuery>) => checkout.search({ pattern: "pay", at: "head", limit: 10, ...query });
  }

  it("takes text, regular expressions, case, words, globs and a limit", async () => {
    const search = await searcher({ "a.ts": "pay(1)\r\n", "s/b.tsx": "x\nrepay\n", "s/t/c.py": "PAY ÑU -v\n" });
    const paths = async (query: Partial<SearchQuery>) => (await search(query)).matches.map(({ path }) => path);
    expect(await search({ limit: 1 })).toEqual({
      matches: [{ path: "a.ts", line: 1, text: "pay(1)" }],
      truncated: true,
      total: 2,
      isExact: true,
    });
    expect(await search({ limit: 2 })).toMatchObject({ truncated: false });
    expect(await paths({ pattern: "pay(" })).toEqual(["a.ts"]);
    expect(await paths({ pattern: "-v" })).toEqual(["s/t/c.py"]);
    expect(await paths({ pattern: "pay\\(\\d", regex: true })).toEqual(["a.ts"]);
    expect(await paths({ pattern: "ñu", ignoreCase: true })).toEqual(["s/t/c.py"]);
    expect(await paths({ ignoreCase: true, wholeWord: true })).toEqual(["a.ts", "s/t/c.py"]);
    expect(await paths({ ignoreCase: true, glob: "*.{tsx,py}" })).toEqual(["s/b.tsx", "s/t/c.py"]);
    expect(await paths({ ignoreCase: true, glob: "s/t/" })).toEqual(["s/t/c.py"]);
    expect(await paths({ pattern: "absent" })).toEqual([]);
  });

  it("finds text in UTF-16 and beside a stray NUL, redacted, but none in a binary", async () => {
    const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
    const search = await searcher({
      "a.ps1": utf16(`start\r\npay ${fakeToken}\r\n`),
      "s/b.js": "//\0\npay()\n",
      ".env": utf16("pay=1\n"),
      program: Buffer.from("\xff\x01\0pay\n", "latin1"),
    });
    expect((await search({})).matches).toEqual([
      { path: "a.ps1", line: 2, text: `pay ${REDACTED}` },
      { path: "s/b.js", line: 2, text: "pay()" },
    ]);
    expect((await search({ glob: "*.js" })).matches).toMatchObject([{ path: "s/b.js" }]);
    expect(await search({ limit: 1 })).toMatchObject({ truncated: true });
    expect((await search({ pattern: "absent" })).matches).toEqual([]);
  });

  it("says what is wrong with a request", async () => {
    const search = await searcher({ a: `${"a".repeat(60)}!b\n` });
    await expect(search({ pattern: "pay(", regex: true })).rejects.toThrow(/cannot be used.*parenthesis/);
    await expect(search({ pattern: "(a+)+b", regex: true })).rejects.toMatchObject({ code: "invalid" });
    for (const query of [{ pattern: "" }, { pattern: "a\nb" }, { glob: "../*" }, { glob: "{a,b}".repeat(30) }]) {
      await expect(search(query)).rejects.toMatchObject({ code: "invalid" });
    }
  });

  it("clips a long line around the match", async () => {
    const search = await searcher({ a: `${"é ".repeat(50_000)}pay${" y".repeat(50_000)}\n` });
    expect((await search({})).matches[0]?.text).toMatch(/^….{90,110}pay.{190,210}…$/);
  });

  it("shows no credential file and no line of a key", async () => {
    const { header, body, footer } = fakeKey;
    const search = await searcher({ ".env": "pay\n", "key.txt": [header, ...body, footer].join("\n") });
    expect(await search({ glob: ".env" })).toEqual({ matches: [], truncated: false, total: 0, isExact: true });
    for (const pattern of [body[5], body.at(-1)]) {
      expect(await search({ pattern })).toMatchObject({ matches: [], total: 0 });
    }
  });
});

it("gives history and blame as far as the revision reaches, through renames", async () => {
  const repo = fixtureRepo({ old: "one\ntwo\n" });
  const first = repo.sha();
  repo.branch("change");
  repo.rename("old", "src/new");
  const last = repo.commit({ "src/new": "one\n2\n" }, `Use ${fakeToken}`);
  const checkout = await checkoutOf(repo);

  const subjects = (await checkout.history("src/new", "head", 9)).map(({ subject }) => subject);
  expect(subjects).toEqual([`Use ${REDACTED}`, "Rename old", "Start"]);
  expect(await checkout.history("src", "head", 1)).toMatchObject([{ sha: last }]);
  expect(await checkout.history("src/new", "base", 9)).toEqual([]);
  expect(await checkout.blame("src/new", "head", 1, 99)).toEqual([
    { line: 1, sha: first, author: "sample-author", date: "2024-01-01T00:01:00.000Z", subject: "Start" },
    { line: 2, sha: last, author: "sample-author", date: "2024-01-01T00:03:00.000Z", subject: `Use ${REDACTED}` },
  ]);
  await expect(checkout.blame("src/new", "head", 5, 6)).rejects.toThrow("has only 2 lines");
  await expect(checkout.blame("old", "head", 1, 1)).rejects.toMatchObject({ code: "not_found" });
});
