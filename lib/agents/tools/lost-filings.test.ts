import { expect, test } from "vitest";
import { scriptedReview } from "@/lib/engine/testing/scripted-review";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";

const change = await checkoutOfChange({ README: "" }, { "pay.js": "charge(fee);\n", "log.js": "note(fee);\n" });
const filing = (file_path: string, original_code: string, priority = "P1") =>
  addFinding("The call is not awaited", { file_path, original_code, priority });
const [lostInPay, inPay] = [filing("pay.js", "charge()"), filing("pay.js", "charge(fee);")];
const [lostInLog, inLog] = [filing("log.js", "note()"), filing("log.js", "note(fee);")];

test.each([
  ["a softer one of that turn", [[lostInPay, filing("pay.js", "charge(fee);", "P3")]], ["pay.js"]],
  ["one in another file", [[lostInPay, inLog]], ["pay.js"]],
  ["an earlier one in another file", [[inLog], [lostInPay]], ["pay.js"]],
  ["another lost one", [[lostInPay, lostInLog]], ["log.js", "pay.js"]],
  ["another that is mended", [[lostInPay, lostInLog], [inLog]], ["pay.js"]],
  ["its own second try", [[lostInPay, inPay]], []],
  ["its own mended path", [[filing("src/pay.ts", "charge(fee);")], [inPay]], []],
])("a refused filing shares its title with %s", async (_name, turns, unplaced) => {
  const script = panelScript({ review: ({ turn }) => ({ calls: turns[turn - 1] ?? [finish()] }) });
  const { findings } = await scriptedReview(change, script, { level: "light" });
  expect(findings.flatMap(({ title, path }) => (title.startsWith("Unplaced") ? [path] : [])).sort()).toEqual(unplaced);
});

const both = [
  { title: "A name is unclear", priority: "P3" },
  { title: "Charges twice", priority: "P0" },
];

test.each([
  ["in a list", { findings: both }],
  ["run together", both.map((each) => JSON.stringify(each)).join("")],
])("of several findings in one call, %s, each is kept", async (_name, sent) => {
  const calls = [{ name: "add_review_node", arguments: sent }];
  const script = panelScript({ review: ({ turn }) => ({ calls: turn === 1 ? calls : [finish()] }) });
  const { findings, verdict } = await scriptedReview(change, script, { level: "light" });
  expect(findings.map(({ title }) => title).sort()).toEqual(["Unplaced: A name is unclear", "Unplaced: Charges twice"]);
  expect(verdict.outcome).toBe("hold");
});
