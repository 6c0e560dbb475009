import { expect, it } from "vitest";
import { fetchPull, openRemoteCheckout } from "./remote-checkout";
import { replayChange } from "./replay-change";
import { fixtureRepo, temporaryDir } from "./testing/fixture-repo";

const file = (name: string, edits: Record<number, string> = {}) =>
  Array.from({ length: 30 }, (_, at) => `${edits[at] ?? `${name}(${at});`}\n`).join("");

it("leaves out what a rebase brought in, through renames, and names the files in conflict", async () => {
  const repo = fixtureRepo({ a: file("a"), b: file("b"), c: file("c"), d: file("d"), gone: file("gone") });
  const mine = { 5: "mine();" };
  const theirs = { 20: "theirs();" };
  repo.branch("before");
  const earlier = repo.commit({
    a: file("a", mine),
    b: file("b", mine),
    c: null,
    c2: file("c"),
    d: file("d", mine),
    gone: null,
  });
  repo.switchTo("main");
  repo.commit({
    a: file("a", theirs),
    b: null,
    b2: file("b"),
    c: file("c", theirs),
    d: file("d", { 5: "clash();" }),
    other: "other();\n",
  });
  repo.branch("after");
  const later = repo.commit({
    a: file("a", { ...mine, ...theirs, 10: "fixed();" }),
    b2: file("b", mine),
    c: null,
    c2: file("c", theirs),
    d: file("d", { 5: "resolved();" }),
    gone: null,
  });
  repo.git("config", "uploadpack.allowFilter", "true");

  const clone = { cacheDir: temporaryDir(), remote: repo.remote, number: 1, baseRef: "main" };
  const [from, to] = [await fetchPull({ ...clone, headSha: earlier }), await fetchPull({ ...clone, headSha: later })];
  const { sha, conflicts } = await replayChange(clone.cacheDir, from, to.mergeBaseSha);
  const compared = await openRemoteCheckout({
    ...clone,
    remote: async () => repo.remote,
    commits: { ...to, mergeBaseSha: sha },
  });
  const changed = (await compared.changes()).map(({ path, hunks }) => [
    path,
    ...hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== " ")),
  ]);
  expect(changed).toEqual([
    ["a", "-a(10);", "+fixed();"],
    ["d", "-mine();", "+resolved();"],
  ]);
  expect(conflicts).toEqual(["d"]);
});
