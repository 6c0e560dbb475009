import { expect, test } from "vitest";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { addFinding, answerAll, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { scriptedReview } from "./testing/scripted-review";

const ROLES = ["qa", "architect", "engineer"];
const NAMES = [0, 1, 2, 3, 4, 5];
const lineOf = (file, line) => `export const total${line} = price(${file}, ${line});`;
const sourceOf = (file) => Array.from({ length: 80 }, (_, line) => `${lineOf(file, line)}\n`).join("");
const read = (file) => ({ calls: [{ name: "read_file", arguments: { path: `f${file}.js` } }] });

/** Each reviewer reads three files, one a turn, and files a finding. Each cross-check reads one file. */
const script = panelScript({
  review: ({ role, turn }) => {
    const file = ROLES.indexOf(role);
    if (turn <= 3) return read(file + turn);
    const place = { file_path: `f${file}.js`, line: 1, original_code: lineOf(file, 0) };
    return { calls: [addFinding(`A fault seen by ${role}`, place), finish()] };
  },
  cross_check: (turn) => (turn.turn === 1 ? read(0) : answerAll("confirm")(turn)),
});

test("a review through the Messages API reads most of its input from the simulated cache", async () => {
  const checkout = await checkoutOfChange(
    { README: "" },
    Object.fromEntries(NAMES.map((file) => [`f${file}.js`, sourceOf(file)])),
  );
  const { spend, findings, turns } = await scriptedReview(checkout, script, {}, { provider: "anthropic" });
  expect(findings.map(({ status }) => status)).toEqual(ROLES.map(() => "consensus-ready"));
  expect(new Set(turns.map(({ task }) => task))).toEqual(new Set(["review", "cross_check", "consolidate"]));
  expect(spend.cachedTokens / spend.inputTokens).toBeGreaterThan(0.6);
});
