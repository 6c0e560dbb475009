import { describe, expect, test, vi } from "vitest";
import { run } from "@/lib/cli/review/testing/run-review";
import { db } from "@/lib/db/client";
import FIRST_RELEASE from "@/lib/review/publish/testing/first-release-reviews.json";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "../registry";
import { BLOCKER, UNANCHORED, startPublishHarness } from "./testing/publish-harness";

type Harness = Awaited<ReturnType<typeof startPublishHarness>>;

const on = (title: string, original_code: string, priority = "P0") =>
  addFinding(title, { file_path: "pay.js", original_code, priority });
const REWORDED = on("Customers pay double", "charge(fee);");
const MOVED = { files: { "pay.js": "// Billing\n\nconst fee = 1;\ncharge(fee);\nrefund(fee);\n" } };

/** `review --publish`, as the login `ci`. */
async function fromCi({ standIn, pull }: Harness, calls: (typeof BLOCKER)[], trust: string[] = []) {
  vi.stubEnv("GITHUB_API_URL", standIn.apiUrl);
  vi.stubEnv("GH_TOKEN", await standIn.addUser("ci"));
  const script = panelScript({ review: () => ({ calls: [...calls, finish()] }) });
  await run(script, { publish: true, selection: "all_open", trust }, pull.url);
}

/** The title of every finding that the pull request shows in full. */
async function posted({ pull }: Harness) {
  const posts = (await pull.reviews()).flatMap((review) => [...review.comments, review]);
  return posts.flatMap(({ body }) => [...body.matchAll(/^#### P\d · (.*)/gm)].map(([, title]) => title));
}

const holds = async ({ preview }: Harness) => (await preview()).candidates.map(({ hold }) => hold?.why ?? null);
const nameCi = ({ caller }: Harness) => invoke(caller, "updatePolicy", { ciLogins: ["CI"] });
const resolveFirst = ({ caller, passId, findings }: Harness) =>
  invoke(caller, "triageReview", { passId, steps: [{ type: "resolve", findingId: findings[0]?.id ?? "" }] });

test("the app after the command line repeats nothing, and takes its thread over", async () => {
  const harness = await startPublishHarness();
  const { caller, pull } = harness;
  await fromCi(harness, [REWORDED, UNANCHORED]);
  expect(await holds(harness)).toEqual([null, null]);
  await nameCi(harness);
  const url = `${pull.url}#discussion_r${(await pull.threads())[0]?.id}`;
  expect((await harness.preview()).candidates[0]?.hold).toEqual({ why: "already_posted", author: "ci", url });

  await harness.publish();
  expect(await posted(harness)).toEqual(["Customers pay double", "Nothing tests refunds"]);
  expect((await pull.reviews()).at(-1)?.body).toContain("2 posted earlier");
  expect((await harness.state()).action).toBeNull();
  const address = { owner: "acme", repo: "shop", number: pull.ref.number };
  await invoke(caller, "syncConversation", address);
  expect((await invoke(caller, "getPullConversation", address)).threads).toMatchObject([
    { url, findingId: expect.any(String) },
  ]);

  await resolveFirst(harness);
  await harness.publish();
  // CI finds it again, and leaves the person's decision alone.
  await fromCi(harness, [REWORDED], ["reviewer"]);
  expect(await pull.threads()).toMatchObject([{ resolved: true, replies: [{ author: "reviewer" }] }]);
}, 60_000);

test("the command line after the app posts only a new bug, though lines move and the words differ", async () => {
  const harness = await startPublishHarness();
  await harness.publish();
  await harness.pull.push(MOVED);
  await fromCi(harness, [REWORDED, UNANCHORED], ["reviewer"]);
  expect(await harness.pull.reviews()).toHaveLength(1);

  await harness.pull.push({ files: { "pay.js": "const fee = 1;\ncharge(-fee);\nrefund(fee);\n" } });
  await fromCi(harness, [on("The fee is negative", "charge(-fee);"), UNANCHORED], ["reviewer"]);
  expect(await posted(harness)).toEqual(["The fee is charged twice", "Nothing tests refunds", "The fee is negative"]);
}, 60_000);

test("a person can post a finding that only looks like a posted one", async () => {
  const harness = await startPublishHarness([BLOCKER]);
  await Promise.all([fromCi(harness, [REWORDED]), nameCi(harness)]);
  await harness.publish({ postAnyway: [harness.findings[0]?.id ?? ""] });
  await resolveFirst(harness);
  await harness.publish();
  expect(await harness.pull.threads()).toMatchObject([{ resolved: false, replies: [] }, { resolved: true }]);
});

describe("after a restore from an older backup", () => {
  test("no comment or reply is repeated, and no write takes an earlier one's marker", async () => {
    const harness = await startPublishHarness();
    await harness.publish();
    await resolveFirst(harness);
    await harness.publish();
    await db().publication.deleteMany({ where: { passId: harness.passId } });
    await harness.publish({ note: "Once more." });
    expect(await posted(harness)).toEqual(["The fee is charged twice", "Nothing tests refunds"]);
    expect(await harness.pull.threads()).toMatchObject([{ resolved: true, replies: [{}] }]);
    expect((await harness.pull.reviews()).at(-1)?.body).toContain("Once more.");
  });

  test("a publication that the backup holds as planned is not sent again", async () => {
    const harness = await startPublishHarness();
    const id = await harness.press();
    await harness.drive(id);
    await db().publication.update({ where: { id }, data: { status: "sending" } });
    await db().outbound.updateMany({ where: { publicationId: id }, data: { state: "planned", url: null } });
    await harness.drive(id);
    expect(await harness.pull.reviews()).toHaveLength(1);
    expect(await harness.state()).toMatchObject({ latest: { status: "published" }, delivered: { id } });
  });
});

describe("a marker", () => {
  async function withText() {
    const harness = await startPublishHarness([BLOCKER]);
    const [review] = (await harness.preview()).writes;
    const text = review?.kind === "review" ? (review.comments[0]?.body ?? "") : "";
    const comment = (author: string, body: string) =>
      harness.pull.addInlineComment({ author, path: "pay.js", line: 2, body });
    return { ...harness, text, comment };
  }

  test("counts from a member whose login is linked, and not from a viewer", async () => {
    const harness = await withText();
    const { userId, workspaceId } = harness.caller;
    await harness.comment("colleague", harness.text);
    expect(await holds(harness)).toEqual([null]);
    await invoke(harness.caller, "setGitHubLogin", { login: "Colleague" });
    expect(await holds(harness)).toEqual(["already_posted"]);
    await db().member.updateMany({ where: { userId, workspaceId }, data: { role: "viewer" } });
    expect(await holds(harness)).toEqual([null]);
  });

  test("hides nothing when it is forged, quoted or edited in", async () => {
    const harness = await withText();
    const { pull, text, comment } = harness;
    const asReview = (body: string) => `${body}\n\n<!-- control-center:v1 write=x.1.0 -->`;
    await comment("forger", text);
    await pull.addReview({ author: "forger", state: "COMMENTED", body: asReview(text) });
    for (const quoted of [text.replace(/^/gm, "> "), `~~~~\n${text}\n~~~~`])
      await pull.addReview({ author: "reviewer", state: "COMMENTED", body: asReview(quoted) });
    await pull.comment({ author: "reviewer", body: text });
    await pull.editPost(await comment("reviewer", "Hello."), "forger", text);
    await pull.addReview({ author: "reviewer", state: "COMMENTED", body: "Hello." });
    await pull.editPost((await pull.reviews()).at(-1)?.id ?? 0, "forger[bot]", asReview(text));
    expect(await holds(harness)).toEqual([null]);

    await fromCi(harness, [BLOCKER], ["reviewer"]);
    expect((await pull.reviews()).at(-1)).toMatchObject({ author: "ci", comments: [{ line: 2 }] });
  });

  // The file holds what the planner and the command line of 47f7560 wrote for BLOCKER and UNANCHORED.
  test.each(Object.entries(FIRST_RELEASE))("of the first release counts: %s", async (_, { body, comments }) => {
    const harness = await startPublishHarness([REWORDED, UNANCHORED, on("Refunds too much", "refund(fee);", "P3")]);
    for (const { path, line, body } of comments)
      await harness.pull.addInlineComment({ author: "reviewer", path, line, body });
    await harness.pull.addReview({ author: "reviewer", state: "COMMENTED", body });
    expect(await holds(harness)).toEqual(["already_posted", "already_posted", null]);

    await harness.pull.push(MOVED);
    await fromCi(harness, [REWORDED, UNANCHORED], ["reviewer"]);
    expect(await posted(harness)).toHaveLength(2);
  });
});
