import { join } from "node:path";
import { expect, test } from "vitest";
import { lintResult, sarifLog } from "@/lib/checks/sarif/testing/sarif-log";
import { fixtureRepo } from "@/lib/git/testing/fixture-repo";
import { ordersSpec } from "@/lib/sample/testing/orders-spec";
import { panelScript } from "@/lib/sample/testing/panel-script";
import { run } from "./testing/run-review";

test("a gate is cleared by the id that the report printed, or by choosing other gates", async () => {
  const repo = fixtureRepo({ "api.yml": ordersSpec("item"), ".gitignore": "*.sarif\n" });
  repo.write({
    "api.yml": ordersSpec("item", "size"),
    "a.js": "f();\n",
    "lint.sarif": `\uFEFF${sarifLog([lintResult("a.js", 1)])}\r\n`,
  });
  const options = { repo: repo.dir, base: "main" };

  const blocked = await run(panelScript(), { ...options, format: "text" });
  const id = /^ {4}(\w+) {2}POST \/orders/m.exec(blocked.stdout)?.[1] ?? "";
  expect(blocked.exitCode).toBe(1);

  const accepted = await run(panelScript(), {
    ...options,
    accept: [
      { id, reason: null },
      { id: "gone", reason: null },
    ],
  });
  expect(accepted).toMatchObject({
    exitCode: 0,
    json: { verdict: "ship", notes: ["--accept gone matches nothing in this change."] },
  });
  expect(accepted.json.axes[1]).toMatchObject({
    axis: "api_contract",
    result: "warn",
    decisions: [{ id, outcome: "approved" }],
  });

  const linted = await run(panelScript(), {
    ...options,
    gate: ["static_analysis"],
    sarif: [join(repo.dir, "lint.sarif")],
  });
  expect(linted.json).toMatchObject({ verdict: "block", findings: [{ author: "ESLint", start_line: 1 }] });
  expect(linted.json.reasons).toEqual(["static_analysis is fail: 1 error on changed lines."]);
});
