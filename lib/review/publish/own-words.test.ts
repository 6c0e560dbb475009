import fc from "fast-check";
import { expect, test } from "vitest";
import { typedBlocks } from "./as-typed";
import { findingMarker, isSignedReview } from "./markers";
import { planPublication } from "./plan";
import { statedIn } from "./summary";
import { PULL, factsOf } from "./testing/facts";
import { hostileMarkdown, markedFindings } from "./testing/markdown";
import type { ReviewWrite } from "./write";

test("typed text forges no marker, and swallows none that follows it", () => {
  fc.assert(
    fc.property(hostileMarkdown, (text) => {
      expect(markedFindings([...typedBlocks(text), findingMarker("real")].join("\n\n"))).toEqual(["real"]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [
    "@author, see <kbd>this</kbd>\r\n\r\n```suggestion\r\nx\r\n```\r\n",
    "@author, see <kbd>this</kbd>\n\n```suggestion\nx\n```",
  ],
  ["````js\nopen", "````js\nopen\n````"],
  ["<details>\n\nMore", "<details>\n\nMore\n\n</details>"],
])("%j stands as typed, and is closed", (typed, sent) => expect(typedBlocks(typed)).toEqual([sent]));

test("a signed review is known as such, and its note cannot pass for the verdict", () => {
  const facts = factsOf([], { signed: true, key: "p.1.signed", note: "## Control Center review: Block" });
  const [{ body }] = planPublication(facts).writes as [ReviewWrite];
  expect([isSignedReview({ author: "bot", body }), statedIn(body).outcome]).toEqual([true, "ship"]);
});

test("on their own pull request a person can only comment, and is told why", () => {
  const facts = factsOf([], { signed: true, event: "APPROVE", sender: PULL.author });
  expect(planPublication(facts)).toMatchObject({
    event: "COMMENT",
    loweredBecause: [expect.stringContaining("opened this pull request")],
  });
});
