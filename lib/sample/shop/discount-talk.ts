import type { StandInPull } from "@/lib/sample/github";
import { discountCodes, INTENTIONAL, PERCENTAGE } from "./discount-codes";

export const SAMPLE_PEOPLE = {
  author: "sample-author",
  colleague: "sample-colleague",
  maintainer: "sample-maintainer",
};

const FILES: Record<string, string> = Object.assign({}, ...discountCodes.commits.map(({ files }) => files));
const CODES = "src/discounts.js";
const TESTS = "test/discounts.test.js";

function lineOf(path: string, code: string): { path: string; line: number } {
  return { path, line: (FILES[path] ?? "").split("\n").findIndex((text) => text.includes(code)) + 1 };
}

/** Leaves a request for changes, a maintainer's defence of a line, and an open, a resolved and an outdated thread. */
export async function discussDiscounts(pull: StandInPull): Promise<void> {
  const { author, colleague, maintainer } = SAMPLE_PEOPLE;
  const asked = [
    {
      ...lineOf(CODES, "SORRY20"),
      body: "Support hands this one out, and nothing limits how often it is used. Can it expire, at least?",
    },
    { ...lineOf(TESTS, "2160"), body: "Where does 2160 come from? Spell out the sum, so that a reader can check it." },
    { ...lineOf("src/cart.js", "cart.code"), body: "Is free shipping meant to be judged after the discount?" },
  ];
  await pull.addReview({
    author: colleague,
    state: "CHANGES_REQUESTED",
    body: "The shape is right. I would not ship a $20 code that never runs out, though.",
    comments: asked,
  });
  const [open, outdated, resolved] = (await pull.reviews()).flatMap(({ comments }) => comments.map(({ id }) => id));
  await pull.comment({ author, replyTo: open, body: "I have asked support which date they want." });
  await pull.comment({ author, replyTo: resolved, body: "Yes: the threshold is about what the customer pays." });
  if (resolved) await pull.setThreadResolved(resolved, true);
  await pull.addInlineComment({ author: maintainer, ...lineOf(CODES, PERCENTAGE), body: INTENTIONAL });

  const files = { [TESTS]: (FILES[TESTS] ?? "").replace("2160", "2400 - 240") };
  await pull.push({ message: "Spell out the expected amount", files });
  await pull.comment({ author, replyTo: outdated, body: "Done." });
  await pull.setCheck({ name: "test", state: "success", summary: "All tests passed." });
}
