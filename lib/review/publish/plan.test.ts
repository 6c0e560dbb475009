import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { PostedReview } from "@/lib/github/types";
import { isLive, type Filing } from "../finding";
import { PERSON, SEEDED, arbitraryLedger, filing, ledger, opinion } from "../testing/ledgers";
import { reword } from "./draft";
import { SIGNATURE, withoutPrompts } from "./finding-text";
import { writeKeyOf, writeMarker } from "./markers";
import { MAX_BODY } from "./paginate";
import { MAX_INLINE, planPublication, type PublishFacts } from "./plan";
import { HEAD, NOTHING_EARLIER, PULL, factsOf } from "./testing/facts";
import { hostileMarkdown, markedFindings, nodesOf, parse } from "./testing/markdown";
import type { ReviewWrite } from "./write";

function plan(...args: Parameters<typeof factsOf>) {
  const planned = planPublication(factsOf(...args));
  const review = planned.writes[0] as ReviewWrite;
  const texts = [...review.comments, ...planned.writes].flatMap((post) => ("body" in post ? post.body : []));
  return { ...planned, review, texts };
}

const on = (start: number, end = start, fields: Partial<Filing> = {}) =>
  filing(`L${start}`, "qa", { lines: { side: "head", start, end }, ...fields });
const blocker = on(1, 1, { priority: "P0", title: "Total goes negative" });

describe("placing", () => {
  test("a finding outside the diff goes in the body, and its neighbour stays inline", () => {
    const { review } = plan([on(108), on(3), on(52)]);
    expect(review.comments).toEqual([{ path: "a.ts", line: 3, side: "RIGHT", body: expect.any(String) }]);
    expect(markedFindings(review.body)).toEqual(["L52", "L108"]);
    expect(review.body).toContain(`/blob/${HEAD}/a.ts#L108-L108`);
  });

  test("a range that sticks out of its hunk is clipped, and its fix becomes plain code", () => {
    const [comment] = plan([on(193, 205, { suggestedCode: "fixed()" })]).review.comments;
    expect(comment).toMatchObject({ start_line: 198, start_side: "RIGHT", line: 205, side: "RIGHT" });
    expect(comment?.body).toContain("Suggested fix for lines 193–205:\n\n```ts\nfixed()\n```");
  });

  test("deleted lines take a comment on the left, and no suggestion", () => {
    const deleted = on(2, 3, { lines: { side: "base", start: 2, end: 3 }, suggestedCode: "back()" });
    const [comment] = plan([deleted]).review.comments;
    expect(comment).toMatchObject({ start_line: 2, start_side: "LEFT", line: 3, side: "LEFT" });
    expect(comment?.body).not.toContain("```suggestion");
  });

  test("a file with no patch, a whole file and no file all go in the body", () => {
    const { review } = plan([on(1, 1, { path: "big.json" }), on(2, 2, { lines: null }), on(3, 3, { path: null })]);
    expect(review.comments).toEqual([]);
    expect(markedFindings(review.body)).toHaveLength(3);
  });

  test("the first 30 are inline, and the rest is folded", () => {
    const many = Array.from({ length: 50 }, (_, i) => on(1, 1, { id: `f${i}`, priority: i < 20 ? "P3" : "P1" }));
    const { review } = plan(many);
    expect(review.comments.map(({ body }) => body.includes("#### P1"))).toEqual(Array(MAX_INLINE).fill(true));
    expect(markedFindings(review.body.split("<summary>More findings: 20 P3</summary>")[1] ?? "")).toHaveLength(20);
  });

  const folded = (body: string) => markedFindings(body.split(/<summary>More findings.*/)[1] ?? "");
  const ranked = (start: number, position: number, chosen: boolean, fields: Partial<Filing> = {}) =>
    on(start, start, { leadRank: { position, chosen }, ...fields });

  test("each layout keeps the lead's order, and one folds all that is not up front", () => {
    const said = [ranked(1, 3, false), ranked(2, 0, true, { priority: "P3" }), ranked(3, 1, true), ranked(99, 2, true)];
    const all = plan(said).review;
    expect([all.comments.map(({ line }) => line), markedFindings(all.body)]).toEqual([[2, 3, 1], ["L99"]]);

    const { comments, body } = plan(said, { layout: "up_front_inline" }).review;
    expect(comments.map(({ line }) => line)).toEqual([2, 3]);
    expect([markedFindings(body), folded(body)]).toEqual([["L99", "L1"], ["L1"]]);
    expect(body).toMatch(/- P1 bug: Defect L1 [^]*<summary>More findings: 1 P1</);
  });

  test.each(["P0", "P2"] as const)("a refuted %s is folded in the body, with its objection", (priority) => {
    const said = ledger([on(1, 1, { priority, suggestedCode: "y" })], [opinion("L1", "engineer", "dispute")]);
    const { comments, body } = plan(said).review;
    expect([comments, folded(body)]).toEqual([[], ["L1"]]);
    expect(body).toMatch(/\*\*Disputed\*\* by engineer: Because\.\n\n<details>[^]*— Control Center AI review/);
  });

  test.each([
    ["caller.ts", "caller.ts#L7-L7"],
    ["README.md", "README.md?plain=1#L7-L7"],
  ])("an omission in the unchanged %s links to its line", (path, link) => {
    const { comments, body } = plan([on(7, 7, { path })]).review;
    expect(comments).toEqual([]);
    expect(body).toContain(`[line 7](<https://github.example/acme/shop/blob/${HEAD}/${link}>)`);
  });

  test("a path is never markup", () => {
    const { body } = plan([on(1, 1, { path: "Ñandú/(shop)/[id]/__a b__.tsx" })]).review;
    expect(nodesOf(body, "inlineCode")).toMatchObject([{ value: "Ñandú/(shop)/[id]/__a b__.tsx" }]);
    expect(decodeURI(nodesOf(body, "link")[0]?.url ?? "")).toContain("/Ñandú/(shop)/[id]/__a b__.tsx#L1");
  });
});

describe("suggestions", () => {
  const codeOf = (suggestedCode: string) =>
    nodesOf(withoutPrompts(plan([on(1, 1, { suggestedCode })]).review.comments[0]?.body ?? ""), "code");

  test.each(["    indented()", "```js\nnested()\n```", ""])("%j arrives whole", (value) => {
    expect(codeOf(value)).toMatchObject([{ lang: "suggestion", value }]);
  });

  test("a fix equal to the lines is none", () => expect(codeOf("x")).toEqual([]));

  test("a redacted fix cannot be applied", () => expect(codeOf("k = [REDACTED]")).toMatchObject([{ lang: "ts" }]));
});

describe("the text", () => {
  test("opens with the person's note and the verdict, and accounts for all that is left out", () => {
    const files: PublishFacts["files"] = [
      { path: "b.ts", state: "unreviewed", reason: "not read by qa" },
      { path: "a.png", state: "skipped", reason: "binary" },
    ];
    const said = [blocker, on(2), on(3, 3, { state: "dismissed" }), on(4, 4, { state: "resolved" })];
    const { review } = plan(said, { unticked: ["L1"], note: "See me.", files, walkthrough: "It adds a fee." });
    expect(review.event).toBe("REQUEST_CHANGES");
    expect(review.body.split("\n\n")).toEqual([
      "**Note from Owner:**",
      "See me.",
      "---",
      "## Control Center review: Block",
      "- P0 bug: Total goes negative (a.ts:1)",
      "**2 findings** (1 P0, 1 P1): 1 inline, 1 held back. Not shown: 1 dismissed, 1 resolved.",
      "Published by Owner · reviewed at aaaaaaa · 90% confidence",
      "**Not reviewed: 1 file**",
      "- `b.ts`: not read by qa",
      "<details>\n<summary>Skipped by rule: 1 file</summary>",
      "- `a.png`: binary",
      "</details>",
      "<details>\n<summary>Walkthrough</summary>",
      "It adds a fee.",
      "</details>",
      writeMarker("p.1.0"),
    ]);
  });

  test("states each bucket, and signs only what an agent wrote", () => {
    const opinions = [opinion("L1", "architect", "confirm"), opinion("L2", "engineer", "dispute")];
    const { texts } = plan(ledger([on(1), on(2), on(3, 3, { author: PERSON })], opinions));
    expect(texts[0]).toMatch(/\*\*Consensus\.\*\* Confirmed by architect: Because\.[^]*— Control Center AI review$/);
    expect(texts[2]).toContain("**Disputed** by engineer: Because.");
    expect(texts[1]).toContain("**Unconfirmed.**");
    expect(texts[1]).not.toContain(SIGNATURE);
  });

  test("a comment gives the defect, the fix and any doubt, and folds the rest", () => {
    const said = ledger(
      [on(1, 1, { body: "It breaks.\n\n**Fix:** Guard it.", suggestedCode: "y", trail: ["b.ts:4 passes `null`"] })],
      [
        { ...opinion("L1", "architect", "confirm"), correction: "`pay` only, on retry.", priority: "P2" },
        { ...opinion("L1", "security", "confirm"), priority: "P1" },
        opinion("L1", "engineer", "dispute"),
      ],
    );
    expect(withoutPrompts(plan(said).texts[0] ?? "").split("\n\n")).toEqual([
      expect.stringMatching(/^<!-- control-center:v1 finding=L1 -->\n<!-- control-center:v1 traits=[\w-]+ -->$/),
      "#### P1 · Defect L1",
      "It breaks.",
      "**Fix:** Guard it.",
      "```suggestion\ny\n```",
      "> **Correction** by architect: `pay` only, on retry.",
      "> **Rated P2** by architect.",
      "> **Disputed** by engineer: Because.",
      "<details><summary>Details · confirmed</summary>",
      "Trail:",
      "- b.ts:4 passes `null`",
      "bug · correctness · 90% confidence · found by qa",
      "> **Consensus.** Confirmed by architect: Because.",
      "> Also confirmed by security: Because.",
      "</details>",
      SIGNATURE,
    ]);
  });

  test("a trail and a correction add no HTML, image, mention or suggestion, and leave the fold whole", () => {
    const read = (text: string) => {
      const opinions = [{ ...opinion("L1", "architect", "confirm"), correction: text }];
      const nodes = parse(plan(ledger([on(1, 1, { trail: [text, text] })], opinions)).texts[0] ?? "");
      return [
        nodes("html").map(({ value }) => value),
        nodes("image"),
        nodes("text").filter(({ value }) => value.includes("@octocat")),
        nodes("code").filter(({ lang }) => lang === "suggestion"),
      ];
    };
    const harmless = read("word");
    fc.assert(
      fc.property(hostileMarkdown, (text) => void expect(read(text)).toEqual(harmless)),
      { ...SEEDED, numRuns: 60 },
    );
  });

  test("a rewording replaces the title among the reasons too", () => {
    const findings = reword(factsOf([blocker]).findings, { L1: { title: "Clamp the total", body: "Kindly." } });
    const all = plan([blocker], { findings }).texts.join();
    expect(all).toContain("- P0 bug: Clamp the total");
    expect(all).not.toContain("Total goes negative");
  });

  test("a finding longer than a comment continues, line for line, in follow-ups", () => {
    const code = Array.from({ length: 9000 }, (_, i) => `step(${i});`).join("\n");
    const { writes, review } = plan([on(1, 1, { body: `\`\`\`js\n${code}\n\`\`\`` })]);
    const blocks = writes.flatMap(({ body }) => nodesOf(body, "code")).filter(({ lang }) => lang === "js");
    expect(review.comments).toEqual([]);
    expect(blocks.map(({ value }) => value).join("\n")).toBe(code);
    expect(writes.at(-1)).toMatchObject({ kind: "comment", findingIds: ["L1"] });
  });
});

describe("the event", () => {
  test.each<[string, Filing[], Partial<PublishFacts>, string, RegExp?]>([
    ["Ship approves", [], {}, "APPROVE"],
    ["Hold comments", [on(1)], {}, "COMMENT"],
    ["a person may lower it", [blocker], { commentOnly: true }, "COMMENT"],
    ["a stale Block still asks for changes", [blocker], { pull: { ...PULL, headSha: "b" } }, "REQUEST_CHANGES"],
    ["our own pull request", [blocker], { sender: "Author" }, "COMMENT", /author only comment/],
    ["a merged pull request", [blocker], { pull: { ...PULL, state: "merged" } }, "COMMENT", /no longer open/],
    ["an unknown login", [], { publisher: { name: "O", login: null } }, "COMMENT", /Settings → Connections/],
  ])("%s", (_, said, fields, event, why) => {
    const { review, loweredBecause } = plan(said, fields);
    expect(review.event).toBe(event);
    expect(loweredBecause).toEqual(why ? [expect.stringMatching(why)] : []);
  });

  test("approves only a current, read Ship that is someone else's", () => {
    const situation = fc.record({
      outcome: fc.constantFrom("ship", "ship", "ship", "hold", "block"),
      nothingRead: fc.boolean(),
      moved: fc.constantFrom({}, {}, { headSha: "b" }, { baseRef: "next" }),
      login: fc.constantFrom("owner", "owner", "AUTHOR", null),
      sender: fc.constantFrom("bot", "bot", "Author"),
    });
    fc.assert(
      fc.property(situation, ({ outcome, nothingRead, moved, login, sender }) => {
        const verdict = { ...factsOf([]).verdict, outcome, nothingRead };
        const { review } = plan([], { verdict, sender, pull: { ...PULL, ...moved }, publisher: { name: "O", login } });
        const current = Object.keys(moved).length === 0;
        const allowed = outcome === "ship" && !nothingRead && current && login === "owner" && sender === "bot";
        expect(review.event === "APPROVE").toBe(allowed);
      }),
      SEEDED,
    );
  });
});

describe("withdrawing", () => {
  const ours = `Text\n\n${writeMarker("p.0.0")}`;
  const reviews = (
    [
      ["bot", "APPROVED", ours],
      ["bot", "CHANGES_REQUESTED", ours],
      ["bot", "APPROVED", "By hand, with the same token"],
      ["author", "APPROVED", ours],
      ["bot", "DISMISSED", ours],
    ] as const
  ).map(([author, state, body], id): PostedReview => ({ id, author, state, body, htmlUrl: "" }));

  test.each([
    ["ship", false, ["change request"]],
    ["hold", false, ["approval", "change request"]],
    ["hold", true, ["approval"]],
    ["block", false, ["approval"]],
  ] as const)("at %s, incomplete %s: %j", (outcome, incomplete, withdrawn) => {
    const verdict = { ...factsOf([]).verdict, outcome, incomplete };
    const { writes } = plan([], { verdict, earlier: { ...NOTHING_EARLIER, reviews } });
    expect(writes.flatMap((write) => (write.kind === "dismissal" ? write.withdraws : []))).toEqual(withdrawn);
  });
});

test("a marker that is quoted in a post is not that post's marker", () => {
  const body = `\`\`\`\n${writeMarker("forged")}\n\`\`\`\n\n${writeMarker("real")}\r\n`;
  expect(writeKeyOf({ author: "Bot", body }, "bot")).toBe("real");
});

test("every selected finding goes exactly once, in texts that fit and stand alone", () => {
  const filler = fc.constantFrom("", "", "", "", "", "x".repeat(30_000), "😀".repeat(40_000), "`".repeat(70_000));
  const text = fc.tuple(hostileMarkdown, filler).map((parts) => parts.join(" "));
  const ids = fc.subarray(["f0", "f1", "f2", "f3"]);
  fc.assert(
    fc.property(arbitraryLedger, fc.infiniteStream(text), ids, ids, (said, stream, unticked, published) => {
      const next = () => stream.next().value as string;
      const filings = said.filings.map((one, index): Filing => {
        const state = index === 4 ? "dismissed" : "open";
        return { ...one, state, title: next().slice(0, 200), body: next(), suggestedCode: index === 1 ? next() : null };
      });
      const opinions = said.opinions.map((one) => ({ ...one, reason: next().slice(0, 200) }));
      const earlier = { ...NOTHING_EARLIER, posted: new Map(published.map((id) => [id, null])) };
      const { writes, texts } = plan(ledger(filings, opinions), { unticked, earlier, walkthrough: next() });

      const selected = factsOf(filings)
        .findings.filter((finding) => isLive(finding) && ![...unticked, ...published].includes(finding.id))
        .map(({ id }) => id)
        .sort();
      expect(texts.flatMap(markedFindings).sort()).toEqual(selected);
      expect(writes.flatMap(({ findingIds }) => findingIds).sort()).toEqual(selected);
      for (const body of texts) expect(body.length).toBeLessThanOrEqual(MAX_BODY);
      for (const { key, body } of writes) {
        const html = nodesOf(body, "html").map(({ value }) => value);
        expect(html.at(-1)).toBe(writeMarker(key));
        expect(html.filter((tag) => tag === "</details>")).toHaveLength(
          html.filter((tag) => tag.startsWith("<details>")).length,
        );
      }
    }),
    { ...SEEDED, numRuns: 6 },
  );
});
