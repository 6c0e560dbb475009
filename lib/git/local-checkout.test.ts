import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { openLocalCheckout, originUrl, type LocalCheckoutOptions } from "./local-checkout";
import { FixtureRepo, fixtureRepo, sharedDir, temporaryDir } from "./testing/fixture-repo";

async function open(repoDir: string, options: Partial<LocalCheckoutOptions> = {}) {
  const local = await openLocalCheckout({ repoDir, ...options });
  onTestFinished(local.close);
  const changes = await local.checkout.changes();
  return { ...local, changes, paths: changes.map(({ path }) => path) };
}

function cloneOf(origin: FixtureRepo, ...options: string[]) {
  const clone = new FixtureRepo(temporaryDir());
  clone.git("clone", ...options, `file://${origin.dir}`, ".");
  return clone;
}

function contentsOf(dir: string) {
  const files = readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((f) => statSync(join(dir, f)).isFile());
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(dir, file), "hex")]));
}

/** `feature` adds `b`, and `main` has moved on since. */
const FEATURE = fixtureRepo({ a: "a\n", "dir/keep": "k\n", ".gitignore": "ignored\n" }, sharedDir());
FEATURE.branch("feature");
FEATURE.commit({ b: "b\n" }, "Add b\n\nIt was missing.");
FEATURE.switchTo("main");
FEATURE.commit({ upstream: "u\n" });
FEATURE.switchTo("feature");

describe("uncommitted work", () => {
  it("is reviewed from any subfolder, and the repository is left as it was", async () => {
    const repo = FEATURE.copy();
    repo.git("config", "core.splitIndex", "true");
    repo.write({ staged: "s\n" });
    repo.git("add", "staged");
    repo.write({ a: "A\n", untracked: "new\n", ignored: "i\n" });
    const before = contentsOf(repo.dir);

    const { checkout, paths } = await open(join(repo.dir, "dir"));
    expect(paths).toEqual(["a", "b", "staged", "untracked"]);
    expect(contentsOf(repo.dir)).toEqual(before);
    repo.write({ a: "later\n" });
    expect(await checkout.readFile("a", "head")).toBe("A\n");
    expect((await open(repo.dir, { head: "HEAD" })).paths).toEqual(["b"]);
  });

  it("leaves out what an unfinished merge brings in", async () => {
    const repo = FEATURE.copy();
    repo.git("merge", "--no-commit", "main");
    expect((await open(repo.dir)).paths).toEqual(["b"]);
  });

  it("does not count files outside a sparse checkout as deleted", async () => {
    const repo = FEATURE.copy();
    repo.git("sparse-checkout", "set", "--sparse-index", "other");
    repo.write({ a: "A\n" });
    expect((await open(repo.dir)).paths).toEqual(["a", "b"]);
  });

  it("leaves out what git status does", async () => {
    const repo = fixtureRepo({ eol: "e\n", mode: "m\n", skipped: "s\n", assumed: "a\n", absent: "a\n", real: "r\n" });
    const home = new FixtureRepo(temporaryDir());
    home.write({ ".gitconfig": "[core]\nautocrlf = true\nfileMode = false\n", ".config/git/ignore": "global\n" });
    vi.stubEnv("HOME", home.dir);
    vi.stubEnv("XDG_CONFIG_HOME", "");
    repo.git("update-index", "--skip-worktree", "skipped", "absent");
    repo.git("update-index", "--assume-unchanged", "assumed");
    repo.write({ eol: "e\r\n", mode: { executable: "m\n" }, skipped: "mine\n", assumed: "mine\n", absent: null });
    repo.write({ ".git/info/exclude": "private\n", private: "p\n", global: "g\n", real: "R\r\n" });
    fixtureRepo({ x: "x\n" }, join(repo.dir, "nested clone"));
    fixtureRepo(undefined, join(repo.dir, "unborn")).write({ y: "y\n" });
    expect((await open(repo.dir)).changes).toMatchObject([{ path: "real", hunks: [{ lines: ["-r", "+R"] }] }]);

    repo.write({ untracked: "u\n" });
    repo.git("config", "status.showUntrackedFiles", "no");
    expect((await open(repo.dir)).paths).toEqual(["real"]);
  });

  it("goes through the clean filters that the base branch names", async () => {
    const repo = fixtureRepo({ ".gitattributes": "*.nb filter=strip\n", "ran.nb": "code\n", "edited.nb": "code\n" });
    repo.git("config", "filter.strip.clean", "sed /^output/d");
    repo.write({ "ran.nb": "code\noutput 1\n", "edited.nb": "more\noutput 2\n" });
    expect((await open(repo.dir)).changes).toMatchObject([
      { path: "edited.nb", hunks: [{ lines: ["-code", "+more"] }] },
    ]);
  });

  it("takes any name, and a file and a folder that changed places", async () => {
    const repo = fixtureRepo({ file: "1\n", "folder/a": "2\n", gone: "3\n" });
    repo.write({ file: null, folder: { symlink: "file" }, gone: null, "file/a b": "4\n", 'q"\n*': "5\n" });
    writeFileSync(Buffer.from(join(repo.dir, "caf\xe9"), "latin1"), "6\n");
    const paths = ["caf\uFFFD", "file", "file/a b", "folder", "folder/a", "gone", 'q"\n*'];
    expect((await open(repo.dir)).paths).toEqual(paths);
  });

  it("is read in a linked work tree of a clone with alternates", async () => {
    const origin = FEATURE.copy();
    const linked = new FixtureRepo(temporaryDir());
    cloneOf(origin, "--reference", origin.dir).git("worktree", "add", "--detach", linked.dir, "feature");
    linked.write({ c: "c\n" });
    expect((await open(linked.dir, { base: "origin/main" })).paths).toEqual(["b", "c"]);
  });
});

it("runs nothing that the change names, and config does not change the diff", async () => {
  const repo = FEATURE.copy();
  repo.write({ ".gitattributes": "* filter=x diff=x\n", "dir/keep": "k\nl\n" });
  const { changes } = await open(repo.dir);

  const home = new FixtureRepo(temporaryDir());
  const script = { executable: `#!/bin/sh\ntouch "${home.dir}/ran"\n` };
  home.write({ run: script, ".gitconfig": "[diff]\ncontext = 0\n", ".config/git/attributes": "* -diff\n" });
  repo.write({ ".git/hooks/post-index-change": script, ".git/info/attributes": "b -diff\n" });
  for (const key of ["filter.x.clean", "filter.x.process", "diff.x.textconv", "diff.external", "core.fsmonitor"]) {
    repo.git("config", key, join(home.dir, "run"));
  }
  repo.git("config", "filter.x.required", "true");
  vi.stubEnv("HOME", home.dir);
  vi.stubEnv("GIT_DIFF_OPTS", "-u0");
  vi.stubEnv("GIT_DIR", home.dir);

  expect((await open(repo.dir)).changes).toEqual(changes);
  expect(existsSync(join(home.dir, "ran"))).toBe(false);
});

it("takes the title and description from the commits", async () => {
  const repo = FEATURE.copy();
  expect(await open(repo.dir)).toMatchObject({ title: "Add b", description: "It was missing." });
  repo.commit({ c: "c\n" }, "Add c");
  expect(await open(repo.dir)).toMatchObject({ title: "Add b", description: "Add b\n\nIt was missing.\n\nAdd c" });
  repo.switchTo("main");
  expect(await open(repo.dir)).toMatchObject({ title: "No changes", paths: [] });
  repo.write({ d: "d\n" });
  expect(await open(repo.dir)).toMatchObject({ title: "Uncommitted changes", paths: ["d"] });
});

it("compares against origin's default branch, else main or master, else asks", async () => {
  const repo = FEATURE.copy();
  const clone = cloneOf(repo);
  clone.git("branch", "main", "origin/main");
  expect((await open(clone.dir)).checkout.commits.baseSha).toBe(repo.sha("feature"));
  repo.git("branch", "--move", "main", "master");
  expect((await open(repo.dir)).checkout.commits.baseSha).toBe(repo.sha("master"));
  repo.git("branch", "--move", "master", "trunk");
  await expect(open(repo.dir)).rejects.toThrow("Pass --base");
});

describe("the base", () => {
  /** Local `main` is a commit behind `origin/main`, on which `work` adds `mine`. */
  function staleClone() {
    const origin = FEATURE.copy();
    origin.switchTo("main");
    const clone = cloneOf(origin);
    clone.git("switch", "--no-track", "--create", "work");
    clone.git("update-ref", "refs/heads/main", "main~");
    clone.commit({ mine: "m\n" });
    return clone;
  }

  it("is never a stale copy of the branch", async () => {
    const clone = staleClone();
    clone.git("remote", "set-head", "origin", "--delete");
    expect((await open(clone.dir)).paths).toEqual(["mine"]);
    expect((await open(clone.dir, { base: "main" })).paths).toEqual(["mine"]);
    expect((await open(clone.dir, { base: "refs/heads/main" })).paths).toEqual(["mine", "upstream"]);
    expect((await open(clone.dir, { base: "main", head: "origin/main" })).paths).toEqual(["upstream"]);

    clone.git("update-ref", "refs/remotes/upstream/main", "origin/main");
    clone.git("update-ref", "refs/remotes/origin/main", "main");
    expect((await open(clone.dir)).paths).toEqual(["mine"]);
  });

  it("is the branch's upstream, unless that is its own pushed copy", async () => {
    const clone = staleClone();
    clone.git("push", "--set-upstream", "origin", "work");
    expect((await open(clone.dir)).paths).toEqual(["mine"]);
    clone.git("switch", "--create", "stacked", "origin/feature");
    clone.commit({ top: "t\n" });
    expect((await open(clone.dir)).paths).toEqual(["top"]);
    clone.switchTo("work");
    expect((await open(clone.dir, { head: "stacked" })).paths).toEqual(["top"]);
  });
});

it("reads a SHA-256 repository", async () => {
  const repo = new FixtureRepo(temporaryDir());
  repo.git("init", "--object-format=sha256", "--initial-branch=main");
  repo.commit({ a: "a\n" });
  repo.write({ a: "b\n" });
  expect((await open(repo.dir)).paths).toEqual(["a"]);
});

it("says why it cannot start", async () => {
  const repo = FEATURE.copy();
  await expect(open(temporaryDir())).rejects.toThrow("is not a git repository");
  await expect(open(join(repo.dir, "absent"))).rejects.toThrow("is not a folder");
  await expect(open(fixtureRepo().dir)).rejects.toThrow("no commits yet");
  for (const base of ["mian", "main..feature"]) {
    await expect(open(repo.dir, { base })).rejects.toThrow(`no branch, tag or commit "${base}"`);
  }
  await expect(open(repo.dir, { base: "@{upstream}" })).rejects.toThrow("names no commit: no upstream");
  await expect(open(repo.dir, { head: "--all" })).rejects.toThrow("is not a ref");
  const shallow = cloneOf(repo, "--depth=1", "--no-single-branch");
  await expect(open(shallow.dir, { base: "origin/main" })).rejects.toThrow("git fetch --unshallow");
  repo.git("config", "uploadpack.allowFilter", "true");
  const partial = cloneOf(repo, "--filter=blob:none", "--no-checkout");
  await expect(open(partial.dir, { base: "origin/main", head: "HEAD" })).rejects.toThrow("partial clone");
  repo.git("switch", "--orphan", "unrelated");
  repo.commit({ z: "z\n" });
  await expect(open(repo.dir)).rejects.toThrow("HEAD and main have no commit in common");
  vi.stubEnv("PATH", temporaryDir());
  await expect(open(repo.dir)).rejects.toThrow("Install git");
});

it("gives origin's address without its credentials", async () => {
  const repo = fixtureRepo();
  expect(await originUrl(repo.dir)).toBeNull();
  repo.git("remote", "add", "origin", "https://user:password@example.com/o/r.git");
  expect(await originUrl(repo.dir)).toBe("https://example.com/o/r.git");
});
