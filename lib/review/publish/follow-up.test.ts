import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { PostedComment } from "@/lib/github/types";
import type { Filing, Ledger } from "../finding";
import { SEEDED, filing, ledger, opinion } from "../testing/ledgers";
import { historyOf, type SentWrite } from "./history";
import { findingMarker } from "./markers";
import { planPublication, type PublishFacts } from "./plan";
import { HEAD, NOTHING_EARLIER, PULL, factsOf } from "./testing/facts";
import { markedFindings } from "./testing/markdown";
import type { ReviewWrite, Write } from "./write";

const at = (start: number, end = start) => ({ side: "head", start, end }) as const;

function comment(id: number, author: string, body: string, fields: Partial<PostedComment> = {}): PostedComment {
  const place = { path: "a.ts", current: at(3), original: at(3), originalSha: HEAD };
  return {
    id,
    author,
    body,
    htmlUrl: `https://github.example/c${id}`,
    reviewId: 1,
    replyTo: null,
    byWriter: true,
    ...place,
    ...fields,
  };
}

/** A pull request that keeps what it is sent. */
function conversation(comments: PostedComment[] = []) {
  const sent: SentWrite[] = [];
  const heldBackIds = new Set<string>();
  let count = 0;
  function publish(filings: Filing[] | Ledger, fields: Partial<PublishFacts> = {}, arrives = (_write: Write) => true) {
    const earlier = { ...NOTHING_EARLIER, ...historyOf(sent), heldBackIds, comments };
    const plan = planPublication(factsOf(filings, { key: `p.${++count}`, earlier, ...fields }));
    const review = plan.writes[0] as ReviewWrite;
    sent.push(...plan.writes.filter(arrives).map((write) => ({ write, url: "https://github.example/review" })));
    for (const id of plan.heldBackIds) heldBackIds.add(id);
    for (const { body } of review.comments) comments.push(comment(comments.length + 1, "bot", body));
    const posted = [...review.comments, review].flatMap(({ body }) => markedFindings(body));
    return { ...plan, body: review.body, posted, onThreads: plan.writes.slice(1) };
  }
  return { publish, sent };
}

const inline = filing("inline", "qa");
const outside = filing("outside", "qa", { lines: at(100) });
const fixed = (one: Filing, summary = "Guarded now."): Filing => {
  const result = { version: 1 as const, status: "closed" as const, summary, evidence_refs: ["a.ts:1-1"] };
  const check = { headSha: "b".repeat(40), result, evidence: [] };
  return { ...one, state: "resolved", past: { codeChanged: true, foundAgain: "no", check } };
};

describe("publishing again", () => {
  test("lists what is still open with a link, and posts only what is new under every filing", () => {
    const { publish } = conversation();
    publish([inline, outside]);
    const root = filing("root", "engineer", { priority: "P0" });
    const { posted, body } = publish([root, { ...inline, mergedInto: "root" }, outside, filing("new", "qa")]);
    expect(posted).toEqual(["new"]);
    expect(body).toContain("- **P0** Defect root · `a.ts:1` · [thread](<https://github.example/c1>)");
    expect(body).toContain("- **P1** Defect outside · `a.ts:100` · [earlier review](<https://github.example/review>)");
  });

  test("says fixed once, and reopens on the same thread", () => {
    const { publish } = conversation();
    publish([inline, outside]);
    const all = [fixed(inline, "Ask @team <img src=x>"), fixed(outside), fixed(filing("unposted", "qa"))];
    const second = publish(all, { resolvers: new Map([["outside", "Owner"]]) });
    expect(second.body).toMatch(
      /### Fixed since.*\n\n.*Defect inline.*\n.*Defect outside.*resolved by Owner.*\n\n<!--/,
    );
    expect(second.onThreads).toMatchObject([
      { kind: "reply", body: expect.stringContaining("**Fixed** as of bbbbbbb. Ask @\u200bteam \\<img") },
      { kind: "resolution", resolved: true, thread: { commentId: 1 } },
    ]);
    expect(publish(all)).toMatchObject({ onThreads: [], body: expect.not.stringContaining("Fixed since") });
    expect(publish([inline])).toMatchObject({
      posted: [],
      body: expect.stringContaining("**reopened**"),
      onThreads: [{ says: "reopened" }, { resolved: false }],
    });
  });

  test("a finding that went folded stays folded until there is news of it, and never gets a thread", () => {
    const { publish } = conversation();
    const refuted = ledger([inline], [opinion("inline", "engineer", "dispute")]);
    expect(publish(refuted).posted).toEqual(["inline"]);
    expect(publish(refuted).body).toMatch(/More from earlier reviews: 1 finding.*\n\n.* · disputed · \[earlier review/);
    expect(publish([inline])).toMatchObject({
      posted: [],
      body: expect.stringMatching(/### Still open.*\n\n.*inline/),
    });
    expect(publish([fixed(inline)])).toMatchObject({ onThreads: [], body: expect.stringContaining("Fixed since") });
  });

  test("resolves later a thread that it could not, without a second reply", () => {
    const { publish } = conversation();
    publish([inline]);
    publish([fixed(inline)], {}, ({ kind }) => kind !== "resolution");
    expect(publish([fixed(inline)]).onThreads).toMatchObject([{ kind: "resolution" }]);
  });

  test("does not take a copy of our marker for our thread", () => {
    const { publish } = conversation([comment(1, "author", findingMarker("outside"))]);
    publish([outside]);
    expect(publish([fixed(outside)]).onThreads).toEqual([]);
  });

  test("starts with folded and held-back findings unticked, until they are ticked", () => {
    const { publish } = conversation();
    publish([inline], { unticked: ["inline"] });
    const all = [inline, { ...outside, priority: "P2", fold: { by: "unchanged_code" } } as const];
    expect(publish(all)).toMatchObject({
      posted: [],
      candidates: [{ hold: { why: "held_back_earlier" } }, { hold: { why: "unchanged_code" } }],
    });
    expect(publish(all, { ticked: ["inline", "outside"] }).posted).toEqual(["inline", "outside"]);
  });

  test("over any sequence, no finding is posted twice and no thread is told the same twice in a row", () => {
    const ids = ["f0", "f1", "f2", "f3", "f4"];
    const step = fc.record({
      states: fc.array(fc.constantFrom("open", "open", "resolved", "dismissed"), { minLength: 5, maxLength: 5 }),
      mergeIntoFirst: fc.subarray(ids.slice(1), { maxLength: 1 }),
      ticked: fc.subarray(ids),
      unticked: fc.subarray(ids, { maxLength: 2 }),
      lost: fc.constantFrom([], ["resolution"], ["reply", "resolution"]) as fc.Arbitrary<string[]>,
    });
    fc.assert(
      fc.property(fc.array(step, { minLength: 2, maxLength: 7 }), (steps) => {
        const { publish, sent } = conversation();
        const merged = new Set<string>();
        const posted: string[] = [];
        for (const { states, mergeIntoFirst, lost, ...draft } of steps) {
          for (const id of mergeIntoFirst) merged.add(id);
          const filings = ids.map((id, index) =>
            filing(id, "qa", {
              state: states[index],
              lines: at(1 + index * 3),
              mergedInto: merged.has(id) ? "f0" : null,
            }),
          );
          const known = posted.map((id) => (merged.has(id) ? "f0" : id));
          const now = publish(filings, draft, ({ kind }) => !lost.includes(kind)).posted;
          expect(now.filter((id) => known.includes(id))).toEqual([]);
          posted.push(...now);
        }
        const said = new Map<number, string>();
        for (const { write } of sent) {
          if (write.kind !== "reply") continue;
          expect(write.says).not.toBe(said.get(write.thread.commentId) ?? "reopened");
          said.set(write.thread.commentId, write.says);
        }
        expect(new Set(sent.map(({ write }) => write.key)).size).toBe(sent.length);
      }),
      { ...SEEDED, numRuns: 20 },
    );
  });
});

describe("a point that a person has made", () => {
  const finding = filing("fee", "qa", {
    title: "The fee is charged twice",
    body: "A retry after a timeout bills the customer again, since no idempotency key is sent.",
    originalCode: "chargeFee(customer);",
    lines: at(3),
  });
  const SAME = "Doesn't this charge the fee twice?";
  const publishBeside = (body: string, fields: Partial<PostedComment> = {}, facts: Partial<PublishFacts> = {}) =>
    conversation([comment(1, "colleague", body, fields)]).publish([finding], facts);

  test("is held back, counted and still named in the verdict, unless it is ticked", () => {
    const { posted, candidates, body } = publishBeside(SAME);
    expect([posted, candidates[0]?.hold]).toEqual([
      [],
      { why: "already_said", author: "colleague", url: "https://github.example/c1" },
    ]);
    expect(body).toMatch(/The fee is charged twice[^]*1 already raised in a comment\./);
    expect(publishBeside(SAME, {}, { ticked: ["fee"] }).posted).toEqual(["fee"]);
  });

  test.each<[string, string, Partial<PostedComment>?]>([
    ["in the words of the body", "A retry will charge again: needs an idempotency key"],
    ["on the next line", SAME, { original: at(4) }],
    ["on an older commit, on code that moved here", SAME, { originalSha: "old", original: at(50) }],
    ["by the owner of our token", SAME, { author: "bot" }],
  ])("counts %s", (_name, body, fields) => {
    expect(publishBeside(body, fields).posted).toEqual([]);
  });

  test.each<[string, string, Partial<PostedComment>?]>([
    ["an unrelated remark that names the same code", "Should `chargeFee` take the customer's fee in cents?"],
    ["a remark that shares one word", "I had to read this twice."],
    ["a quotation", "> The fee is charged twice\n\nRename this."],
    ["the same words further off", SAME, { original: at(5) }],
    ["the same words in another file", SAME, { path: "b.ts" }],
    ["a comment on code that has changed since", SAME, { originalSha: "old", current: null }],
    ["a stranger", SAME, { byWriter: false }],
    ["a bot", SAME, { author: "linter[bot]" }],
    ["another of our findings", `${findingMarker("other")}\n\n${SAME}`],
  ])("is not made by %s", (_name, body, fields) => {
    expect(publishBeside(body, fields).posted).toEqual(["fee"]);
  });

  test("is not judged by the line numbers of a commit that was not reviewed", () => {
    const pull = { ...PULL, headSha: "c".repeat(40) };
    expect(publishBeside(SAME, { originalSha: pull.headSha }, { pull }).posted).toEqual(["fee"]);
  });
});
