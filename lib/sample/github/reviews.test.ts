import { describe, expect, it } from "vitest";
import { numberedFile, startShop, type Shop } from "./testing/shop";
import { DELIBERATE_HEADER } from "./traffic";

async function call({ standIn, token }: Shop, path: string, body?: object, method = body ? "POST" : "GET") {
  const response = await fetch(`${standIn.apiUrl}/repos/acme/shop${path}`, {
    method,
    headers: { authorization: `Bearer ${token}`, [DELIBERATE_HEADER]: "yes" },
    body: JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
}

const post = (shop: Shop, review: object) =>
  call(shop, "/pulls/1/reviews", { event: "COMMENT", body: "Summary", ...review });
const at = (place: object) => ({ path: "cart.ts", body: "Look", line: 10, ...place });
const besideAGoodOne = (...places: object[]) => ({ comments: [at({}), ...places.map(at)] });
const TOO_LONG = "x".repeat(65_537);

describe("creating a review", () => {
  it("takes comments up to three lines from a change, on either side, and a body of the full size", async () => {
    const shop = await startShop();
    const comments = [at({ line: 7 }), at({ line: 13, start_line: 7 }), at({ line: 30, side: "LEFT" })];
    expect((await post(shop, { comments, body: TOO_LONG.slice(1) })).status).toBe(200);
    expect(await shop.pull.reviews()).toMatchObject([{ commitId: await shop.pull.headSha(), comments }]);
  });

  it.each([
    [besideAGoodOne({ line: 14 }), "Line could not be resolved"],
    [besideAGoodOne({ line: 6 }), "Line could not be resolved"],
    [besideAGoodOne({ path: "new.ts", line: 1, side: "LEFT" }), "Line could not be resolved"],
    [besideAGoodOne({ start_line: 10, line: 30 }), "must be part of the same hunk as the line."],
    [besideAGoodOne({ start_line: 12, line: 10 }), "Start position could not be resolved"],
    [besideAGoodOne({ start_line: 10, line: 10 }), "start line must precede the end line."],
    [besideAGoodOne({ path: "absent.ts" }), "Path could not be resolved"],
    [besideAGoodOne({ path: "absent.ts" }, { line: 20 }), "Path could not be resolved and Line could not be resolved"],
    [besideAGoodOne({ path: "big.json" }), "Diff entry big.json diff is too large"],
    [besideAGoodOne({ subject_type: "line" }), "Field is not defined on DraftPullRequestReviewThread"],
    [besideAGoodOne({ body: TOO_LONG }), "Body is too long (maximum is 65536 characters)"],
    [{ body: TOO_LONG }, "Body is too long (maximum is 65536 characters)"],
    [{ commit_id: "1".repeat(40) }, "The commitOID is not part of the pull request"],
    [{ body: "" }, /^$/],
    [{ body: "", event: "REQUEST_CHANGES" }, "You need to leave a comment indicating the requested changes."],
  ])("refuses whole, case %#", async (review, text) => {
    const shop = await startShop();
    await shop.pull.push({ files: { "new.ts": "new\n", "big.json": "{}\n".repeat(2081) } });
    const { status, body } = await post(shop, review);
    expect([status, body.message, body.errors.length]).toEqual([422, "Unprocessable Entity", 1]);
    expect(body.errors[0]).toMatch(text);
    expect(await shop.pull.reviews()).toEqual([]);
  });

  it("lets an author comment on their own pull request, but not judge it", async () => {
    const shop = await startShop();
    const author = { ...shop, token: await shop.standIn.addUser("sample-author") };
    expect((await post(author, { event: "APPROVE" })).body.errors[0]).toMatch("Can not approve your own");
    expect((await post(author, { event: "REQUEST_CHANGES" })).body.errors[0]).toMatch(
      "Can not request changes on your own",
    );
    expect((await post(author, {})).status).toBe(200);
  });

  it("keeps a review without an event as a draft, which others cannot see and which blocks the next", async () => {
    const shop = await startShop();
    expect((await post(shop, { event: undefined })).body.state).toBe("PENDING");
    expect((await post(shop, {})).body.errors).toEqual(["User can only have one pending review per pull request"]);
    expect((await call({ ...shop, token: await shop.standIn.addUser("other") }, "/pulls/1/reviews")).body).toEqual([]);
  });

  it("checks lines against the commit named, even one force-pushed away, and wants its full SHA", async () => {
    const shop = await startShop();
    const stale = await shop.pull.headSha();
    await shop.pull.forcePush({ files: { "cart.ts": numberedFile(40, [20]) } });
    expect((await post(shop, besideAGoodOne())).status).toBe(422);
    expect((await post(shop, { ...besideAGoodOne(), commit_id: stale.slice(0, 12) })).status).toBe(422);
    expect((await post(shop, { ...besideAGoodOne(), commit_id: stale })).status).toBe(200);
  });

  it("checks lines against an overridden patch", async () => {
    const shop = await startShop();
    await shop.pull.overridePatch("cart.ts", "@@ -20 +20 @@\n-line 20\n+changed 20");
    expect((await post(shop, { comments: [at({ line: 10 })] })).status).toBe(422);
    expect((await post(shop, { comments: [at({ line: 20 })] })).status).toBe(200);
  });
});

it("moves a comment's line with a push, and outdates it when its line changes", async () => {
  const shop = await startShop();
  await post(shop, besideAGoodOne({ line: 30 }));
  await shop.pull.push({ files: { "cart.ts": `a\nb\nc\n${numberedFile(40, [10])}` } });
  expect((await call(shop, "/pulls/1/comments")).body).toMatchObject([
    { line: 13, original_line: 10 },
    { line: null, original_line: 30 },
  ]);
});

it("dismisses only an approval or a change request, and only with a message", async () => {
  const shop = await startShop();
  const dismiss = async (event: string, body: object) =>
    call(shop, `/pulls/1/reviews/${(await post(shop, { event })).body.id}/dismissals`, body, "PUT");
  expect((await dismiss("COMMENT", { message: "Old" })).body.errors).toEqual([
    "Can not dismiss a commented pull request review",
  ]);
  expect((await dismiss("APPROVE", {})).status).toBe(422);
  expect((await dismiss("REQUEST_CHANGES", { message: "Old" })).body.state).toBe("DISMISSED");
});

describe("faults", () => {
  it("holds a write until it is released", async () => {
    const shop = await startShop();
    const hold = shop.standIn.injectFault("createReview", { kind: "hold", when: "before-storing" });
    const posting = post(shop, {});
    await hold.struck;
    expect(await shop.pull.reviews()).toEqual([]);
    hold.release();
    expect((await posting).status).toBe(200);
  });

  it("hides the newest review for as many reads as asked", async () => {
    const shop = await startShop();
    await post(shop, {});
    shop.standIn.injectFault("listReviews", { kind: "hide-newest" }, { times: 2 });
    const count = async () => (await call(shop, "/pulls/1/reviews")).body.length;
    expect([await count(), await count(), await count()]).toEqual([0, 0, 1]);
  });

  it("refuses anchors only in a review that has some, and only in the repository named", async () => {
    const shop = await startShop();
    shop.standIn.injectFault(
      "createReview",
      { kind: "status", status: 500 },
      { repo: { owner: "acme", name: "other" } },
    );
    shop.standIn.injectFault("createReview", { kind: "refuse-anchors" }, { repo: shop.repo.ref });
    expect((await post(shop, {})).status).toBe(200);
    expect((await post(shop, besideAGoodOne())).status).toBe(422);
  });
});
