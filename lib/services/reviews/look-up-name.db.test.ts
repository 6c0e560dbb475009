import { expect, test } from "vitest";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";

test("a name is looked up on either side with no pass, with code around each hit, and a cut list says so", async () => {
  const { caller, pull } = await startReviewHarness({
    base: {
      "fee.js": "// Takes the money.\nexport function charge(fee) {\n  return fee;\n}\n",
      "pay.js": "const fee = 1;\nrefund(fee);\n",
      "NOTES.txt": "tick\n".repeat(60),
    },
    pull: { title: "Charge", files: { "pay.js": "const fee = 1;\nfunction pay() {\n  charge(fee); // charge\n}\n" } },
  });
  const source = { owner: "acme", repo: "shop", number: 1, headSha: await pull.headSha() };
  const lookUp = (name: string, side?: "base") => invoke(caller, "lookUpName", { source, name, side });

  expect(await lookUp("charge()")).toMatchObject({
    definitions: { total: 1, hits: [{ path: "fee.js", line: 2, firstLine: 1, lines: { length: 4 } }] },
    uses: {
      total: 1,
      hits: [{ path: "pay.js", line: 3, role: "call", scope: ["pay"], firstLine: 1, lines: { length: 4 } }],
    },
    textFiles: 0,
  });
  expect((await lookUp("refund", "base")).uses.hits).toMatchObject([{ path: "pay.js", line: 2 }]);
  expect(await lookUp("tick")).toMatchObject({ uses: { total: 60, hits: { length: 50 } }, textFiles: 1 });
  await expect(lookUp("two words")).rejects.toThrow("Give one name");
});
