import { execFileSync } from "node:child_process";
import { onTestFinished } from "vitest";
import type { Checkout } from "@/lib/ports/checkout";
import { GitCheckout } from "../git-checkout";
import { openLocalCheckout } from "../local-checkout";
import { initStore, storeAt } from "../object-store";
import { sharedDir, type FixtureFiles, type FixtureRepo } from "./fixture-repo";

/** The repository's current commit against `main`, open for the running test. */
export async function checkoutOf(repo: FixtureRepo): Promise<Checkout> {
  const { checkout, close } = await openLocalCheckout({ repoDir: repo.dir, base: "main", head: "HEAD" });
  onTestFinished(close);
  return checkout;
}

/** A one-commit change on top of the `base` files, made by one git process. The tests of a file can share it. */
export async function checkoutOfChange(base: FixtureFiles, change: FixtureFiles): Promise<Checkout> {
  const store = storeAt(sharedDir());
  await initStore(store.cwd);
  const stream = [...commitOf(1, "Start", base), ...commitOf(2, "Change files", change)];
  const [baseSha, headSha] = execFileSync("git", ["-c", "fastimport.unpackLimit=0", "fast-import", "--quiet"], {
    cwd: store.cwd,
    env: { PATH: process.env.PATH, NODE_ENV: "test", ...store.env },
    input: Buffer.concat(stream.map((part) => Buffer.from(part))),
    encoding: "utf8",
  }).split("\n");
  return new GitCheckout(store, { headSha, baseSha, mergeBaseSha: baseSha });
}

function commitOf(mark: number, message: string, files: FixtureFiles) {
  const entries = Object.entries(files).flatMap(([name, content]) => {
    const path = JSON.stringify(name);
    if (content === null) return [`D ${path}\n`];
    if (typeof content === "string" || Buffer.isBuffer(content)) return [`M 100644 inline ${path}\n`, ...data(content)];
    if ("symlink" in content) return [`M 120000 inline ${path}\n`, ...data(content.symlink)];
    return [`M 100755 inline ${path}\n`, ...data(content.executable)];
  });
  const committer = `committer sample-author <sample-author@example.com> ${mark} +0000`;
  return [
    `commit refs/heads/main\nmark :${mark}\n${committer}\n`,
    ...data(message),
    ...entries,
    `\nget-mark :${mark}\n`,
  ];
}

function data(content: string | Buffer) {
  return [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
}
