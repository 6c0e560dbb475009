import { db } from "@/lib/db/client";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { panelScript, WRONG_KEY, addFinding, finish } from "@/lib/sample/testing/panel-script";
import { test, expect } from "./support/test";
const shot = async (page, n) => { await page.waitForTimeout(500); await page.screenshot({ path: `/var/tmp/cc/page-shots/${n}.png` }); };
const watch = (page) => { page.on("pageerror", (e) => console.log("PAGEERROR", e.message)); page.on("console", (m) => ["error","warning"].includes(m.type()) && console.log("CONSOLE", m.text().slice(0,300))); };
test.setTimeout(200000); test.use({ actionTimeout: 20000 });
test("sample shots", async ({ page, workspace, baseURL }) => {
  watch(page);
  await db().user.update({ where: { id: workspace.caller.userId }, data: { name: "Owner" } });
  await page.setViewportSize({ width: 1440, height: 900 });
  const { slug } = await workspace.invoke("openSample", {});
  const pr = await db().pullRequest.findFirstOrThrow({ where: { title: { contains: "discount" }, repository: { workspace: { slug } } }, include: { repository: true } });
  const url = `${baseURL}/w/${slug}/pr/${pr.repository.owner}/${pr.repository.name}/${pr.number}`;
  await page.goto(url + "/review"); await page.getByRole("button", { name: "Ask AI" }).waitFor(); await shot(page, "empty");
  await page.getByRole("button", { name: "Ask AI" }).click();
  await page.getByRole("article").first().waitFor(); await shot(page, "running");
  await page.getByRole("status", { name: "Verdict" }).waitFor(); await page.getByRole("button", { name: "Publish to GitHub" }).waitFor(); await page.mouse.move(0,0); await shot(page, "review");
  await page.keyboard.press("j"); await shot(page, "review-open");
  await page.keyboard.press("e"); await shot(page, "edit"); await page.keyboard.press("Escape");
  await page.getByRole("button", { name: /^finished engineer/ }).click(); await page.getByText("Turn 1").waitFor(); await shot(page, "trace"); await page.keyboard.press("Escape");
  await page.waitForTimeout(300); await page.keyboard.press("1"); await page.getByRole("region", { name: "Commits" }).getByRole("listitem").first().waitFor(); await shot(page, "overview");
  console.log(await page.getByRole("link", { name: "View on GitHub" }).getAttribute("href")); await page.keyboard.press("3"); await page.getByRole("article").first().waitFor(); await shot(page, "files");
  for (const k of "jjjj") await page.keyboard.press(k); await shot(page, "files-open");
  await page.emulateMedia({ colorScheme: "dark" }); await page.keyboard.press("v"); await page.keyboard.press("["); await shot(page, "files-dark-split");
  await page.keyboard.press("a"); await shot(page, "add"); await page.keyboard.press("Escape"); await page.waitForTimeout(300); await page.keyboard.press("v");
  await page.keyboard.press("2"); await page.getByRole("region", { name: "Disagreements" }).waitFor();
  await page.getByRole("button", { name: "Let both stand" }).first().click(); await page.getByRole("button", { name: "Let both stand" }).first().click();
  for (const k of "jrm") await page.keyboard.press(k); await shot(page, "review-dark");
  await page.keyboard.press("z"); await page.keyboard.press("z"); await page.waitForTimeout(1500);
  await page.emulateMedia({ colorScheme: "light" }); await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(url + "/review"); await page.getByRole("region", { name: "Disagreements" }).waitFor(); await shot(page, "m1");
  await page.keyboard.press("j"); await shot(page, "m2");
  await page.keyboard.press("3"); await page.getByLabel("File", { exact: true }).waitFor(); await page.waitForTimeout(1000); await shot(page, "m3");
  await page.keyboard.press("1"); await page.getByRole("region", { name: "Commits" }).waitFor(); await shot(page, "m4");
});
async function setup(workspace, script, base, files) {
  const standIn = await startTemporaryStandIn(); const model = await startScriptedModel(script);
  const repo = await standIn.createRepository({ owner: "acme", name: "shop", files: base });
  const pull = await repo.openPull({ title: "Big one", files, labels: ["bug", "payments"], requestedReviewers: ["reviewer"] });
  await workspace.invoke("saveGitHubConnection", { address: standIn.apiUrl, kind: "token", secret: await standIn.addUser("reviewer") });
  await workspace.invoke("saveModelConnection", { baseUrl: model.baseUrl, model: SCRIPTED_MODEL });
  await workspace.invoke("addToInbox", { reference: "acme/shop" });
  return { pull, url: `${workspace.url}/pr/acme/shop/1`, close: () => Promise.all([standIn.close(), model.close()]) };
}
test("odd shots", async ({ page, workspace }) => {
  watch(page); await page.setViewportSize({ width: 1440, height: 900 });
  const long = (x) => Array.from({ length: 60 }, (_, i) => i == 40 ? x : `const v${i} = ${i};`).join("\n") + "\n";
  const s = await setup(workspace, panelScript({ review: ({ role }) => role == "qa" ? WRONG_KEY : role == "engineer" ? { calls: [addFinding("Outside", { file_path: "a.ts", original_code: "const v2 = 2;" }), addFinding("Nowhere"), addFinding("Deleted", { file_path: "gone.sql", original_code: "-- comment" }), finish()] } : undefined, consolidate: () => WRONG_KEY }),
    { "a.ts": long("old();"), "gone.sql": "-- comment\n-- a/x\nselect 1;\n" }, { "a.ts": long("fresh();"), "gone.sql": null, "yarn.lock": "a: 1\n", "logo.png": "\0\0\x01PNG", ".env": "A=1\n", "inc.c": "++ b/x\n@@ -1 +1 @@\n" });
  await page.goto(s.url + "/files"); await page.getByText("fresh").waitFor(); await shot(page, "files-nopass");
  await page.goto(s.url + "/review"); await page.getByRole("button", { name: "Ask AI" }).click(); await page.getByRole("status", { name: "Verdict" }).waitFor();
  await s.pull.push({ files: { "b.ts": "x\n" } }); await s.pull.setCheck({ name: "test", state: "failure", summary: "2 tests failed" }); await s.pull.setCheck({ name: "lint", state: "success" });
  await page.reload(); await page.getByText("This review is stale").waitFor(); await shot(page, "failed");
  await page.keyboard.press("3"); await page.getByText("fresh").waitFor(); await page.getByText("fresh").hover(); await shot(page, "files-odd");
  await page.keyboard.press("1"); await page.getByText("2 tests failed").waitFor(); await shot(page, "overview-odd");
  await s.close();
});
test("perf", async ({ page, workspace }) => {
  watch(page); await page.setViewportSize({ width: 1440, height: 900 });
  const files = Object.fromEntries(Array.from({ length: 500 }, (_, f) => [`src/m${f % 20}/file${f}.ts`, Array.from({ length: 40 }, (_, i) => `export const value${i} = compute(${f}, "${i}");`).join("\n") + "\n"]));
  const s = await setup(workspace, panelScript(), { "a.ts": "x\n" }, files);
  await page.goto(s.url + "/review"); await page.getByRole("button", { name: "Ask AI" }).click(); await page.getByRole("status", { name: "Verdict" }).waitFor({ timeout: 100000 });
  const pass = await db().pass.findFirstOrThrow({ where: { run: { workspaceId: workspace.id } } });
  const actors = await db().actor.findMany({ where: { workspaceId: workspace.id, kind: "agent" } });
  if (actors.length < 2) for (const key of ["x", "y"]) actors.push(await db().actor.create({ data: { workspaceId: workspace.id, kind: "agent", key, name: key } }));
  const paths = Object.keys(files); const ids = Array.from({ length: 2000 }, () => crypto.randomUUID());
  await db().finding.createMany({ data: ids.map((id, i) => ({ id, spaceId: pass.spaceId, authorId: actors[0].id, kind: "bug", priority: `P${1 + i % 3}`, category: "correctness", title: `Finding number ${i} breaks something`, body: `When \`value${i}\` is computed it goes wrong. `.repeat(10), confidence: 0.8 })) });
  await db().placement.createMany({ data: ids.map((findingId, i) => ({ findingId, passId: pass.id, path: paths[i % 500], side: "head", startLine: 1 + 9 * (i / 500 | 0), endLine: 1 + 9 * (i / 500 | 0), originalCode: "export const value = compute(1);", suggestedCode: "export const value = compute(2);" })) });
  await db().opinion.createMany({ data: ids.map((findingId) => ({ findingId, passId: pass.id, actorId: actors[1].id, stance: "confirm", reason: "I checked the callers and nothing guards against this at all." })) });
  await page.addInitScript(() => {
    window.lat = []; addEventListener("keydown", (e) => { const t = e.timeStamp; requestAnimationFrame(() => setTimeout(() => window.lat.push(e.key + Math.round(performance.now() - t)))); }, true);
    const o = new MutationObserver(() => { if (document.querySelector("article")) { window.ready = Math.round(performance.now()); o.disconnect(); } }); o.observe(document, { childList: true, subtree: true });
  });
  let round = 0; for (const tab of ["review", "files", "review", "files"]) {
    await page.goto(`${s.url}/${tab}`); await page.getByRole("article").first().waitFor(); await page.waitForTimeout(1000);
    const cdp = await page.context().newCDPSession(page); await cdp.send("Performance.enable", { timeDomain: "threadTicks" });
    const cpu = async () => (await cdp.send("Performance.getMetrics")).metrics.filter((m) => /^(Task|Script|Layout|RecalcStyle)Duration/.test(m.name)).map((m) => m.value * 1000);
    const prof = ++round > 2 && process.env.PROF; if (prof) { await cdp.send("Profiler.enable"); await cdp.send("Profiler.start"); }
    const used = [];
    for (const k of "jjjdddzzzjd") { const a = await cpu(); await page.keyboard.press(k); await page.waitForTimeout(300); const b = await cpu(); used.push(k + b.map((x, i) => (x - a[i]) | 0).join("/")); await page.waitForTimeout(1200); }
    console.log(used.join(" "));
    if (prof) (await import("node:fs")).writeFileSync(`/var/tmp/cc/page-shots/${tab}.json`, JSON.stringify((await cdp.send("Profiler.stop")).profile));
    console.log(tab, await page.evaluate(() => [window.ready, window.lat.join(" "), performance.getEntriesByType("resource").filter((r) => /getReview|getDiff/.test(r.name)).slice(0, 2).map((r) => `${r.name.match(/get\w+/)} ${r.startTime | 0}+${r.duration | 0} ${r.transferSize}`), performance.getEntriesByType("navigation")[0].responseEnd|0]), (await import("node:os")).loadavg()[0]);
    await shot(page, "perf-" + tab); 
  }
  await page.goto(`${s.url}/review?finding=${ids[1999]}`); await page.getByRole("article").first().waitFor(); await page.waitForTimeout(1000); await shot(page, "perf-deep");
  await page.goto(`${s.url}/files?finding=${ids[1999]}`); await page.getByRole("article").first().waitFor(); await page.waitForTimeout(1000); await shot(page, "perf-deep-files");
  await s.close();
});
