import { expect, test } from "vitest";
import { progressOf } from "@/lib/review/rereview/progress";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { advancePublication } from "@/lib/services/publishing/outbox";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";

const ADDRESS = { owner: "acme", repo: "shop", number: 1 };
const lines = (name: string) => Array.from({ length: 20 }, (_, line) => `${name}(${line});\n`).join("");
const minor = (title: string, name: string, original_code: string) =>
  addFinding(title, { priority: "P2", file_path: `${name}.js`, original_code });

/** A pull request that adds `f0.js` to `f9.js`, with an engineer who files what the test says. */
async function tenFiles() {
  let calls: ReturnType<typeof addFinding>[] = [];
  const files = Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`f${n}.js`, lines(`f${n}`)]));
  const harness = await startReviewHarness({
    base: { "main.js": lines("main") },
    pull: { title: "Ten files", files },
    script: panelScript({ review: ({ role }) => (role === "engineer" ? { calls: [...calls, finish()] } : undefined) }),
  });
  function review(filed: typeof calls = [], scope?: "everything") {
    calls = filed;
    return harness.review("balanced", scope);
  }
  const view = (pass?: number) => invoke(harness.caller, "getReview", { ...ADDRESS, pass });
  return { ...harness, review, view };
}

test("three one-line pushes put no new minor finding on untouched code up front or on GitHub", async () => {
  const { caller, pull, review, view } = await tenFiles();
  async function publish(passId: string) {
    const { fingerprint } = await invoke(caller, "previewPublication", { passId, draft: {} });
    const result = await invoke(caller, "publishReview", { passId, draft: {}, fingerprint });
    if (result.status !== "started") throw new Error(`Publishing did not start: ${result.status}.`);
    while ((await advancePublication(result.publicationId)) !== null);
  }
  await publish((await review()).passId);

  for (const n of [1, 2, 3]) {
    await pull.push({ files: { [`f${n}.js`]: lines(`f${n}`).replace(`f${n}(10);`, `pushed(${n});`) } });
    const { passId, findings } = await review([
      minor(`On push ${n}`, `f${n}`, `pushed(${n});`),
      minor(`Untouched line ${n}`, `f${n}`, `f${n}(8);`),
      minor(`Untouched file ${n}`, `f${n + 5}`, `f${n + 5}(3);`),
    ]);
    expect((await view())?.reading).toBe(`1 line in 1 file since pass ${n}`);
    expect(findings.filter((each) => each.upFront && progressOf(each) === "new")).toMatchObject([
      { title: `On push ${n}` },
    ]);
    expect(findings.filter(({ upFront }) => upFront)).toHaveLength(n);
    await publish(passId);
  }
  const reviews = await pull.reviews();
  expect(reviews.flatMap(({ comments }) => comments.map(({ path, line }) => `${path}:${line}`))).toEqual([
    "f1.js:11",
    "f2.js:11",
    "f3.js:11",
  ]);
  expect(JSON.stringify([reviews, await pull.issueComments()])).not.toContain("Untouched");
});

test("a pass says what it read", async () => {
  const { repo, pull, review, view } = await tenFiles();
  async function reading(scope?: "everything") {
    await review([], scope);
    return (await view())?.reading;
  }
  expect(await reading()).toBeNull();
  expect(await reading("everything")).toBe("Everything again: the same change as in pass 1");
  await repo.commit({ files: { "upstream.js": "a();\n" } });
  await pull.rebase();
  expect(await reading()).toBe("Only a rebase or a merge since pass 2: nothing new to read, no model was asked");
  await pull.push({ files: { "package-lock.json": "{}\n" } });
  expect(await reading()).toMatch(/^1 skipped file since pass 3: nothing new to read/);
  const main = lines("main").replace("main(9);", "edited();");
  await pull.push({ files: { "main.js": main, "f0.js": null, "g0.js": lines("f0"), "f1.js": null } });
  expect(await reading()).toBe(
    "1 line in 1 file, 1 file renamed and 1 file no longer changed since pass 4, plus 8 files still owed or affected",
  );
});

test("a dismissal that is undone forgets nothing, and an earlier pass stays as it stood", async () => {
  const { caller, pull, review, view, assessment } = await tenFiles();
  const [{ id: findingId }] = (await review([minor("Slow", "f0", "f0(10);")])).findings;
  await pull.push({ files: { "f0.js": lines("f0").replace("f0(10);", "faster();") } });
  const { passId } = await review();
  async function pastAfter(type: "dismiss" | "reopen" | "resolve") {
    await invoke(caller, "triageReview", { passId, steps: [{ type, findingId }] });
    const [finding] = (await assessment(passId)).findings;
    return [finding.past?.codeChanged, progressOf(finding)];
  }
  expect(await pastAfter("dismiss")).toEqual([false, null]);
  expect(await pastAfter("reopen")).toEqual([true, "still_open"]);
  expect(await pastAfter("resolve")).toEqual([true, null]);
  expect((await view(1))?.ledger.filings).toMatchObject([{ state: "open", originalCode: "f0(10);", past: null }]);
  expect(await view(9)).toBeNull();
});
