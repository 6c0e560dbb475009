import { expect, test } from "vitest";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { checkReportSchema } from "@/lib/review/axes/check-report";
import { checkedAxis } from "@/lib/review/axes/checked-axis";
import { noise } from "@/lib/secrets/testing/fake-secrets";
import type { CheckContext } from "./check";
import { checkSecrets } from "./check-secrets";

async function judge(base: Record<string, string>, change: Record<string, string>) {
  const checkout = await checkoutOfChange(base, change);
  const report = await checkSecrets({ checkout } as CheckContext);
  return { checkout, ...checkedAxis({ axis: "secrets", ...report }, new Map(), true) };
}

test.each([
  [`GITHUB_TOKEN=ghp_${"x".repeat(36)}\nSLACK_TOKEN=xoxb-your-bot-token\n`, "pass"],
  ["DB_PASSWORD=hunter2\n", "warn"],
  [`DB_PASSWORD=hunter2\nAPI_TOKEN=${noise(32)}\n`, "fail"],
])("an .env.example with %j gives %s", async (text, result) => {
  expect(await judge({ a: "" }, { ".env.example": text })).toMatchObject({ result });
});

test("a value far below what makes it a secret is reported, and leaves by no road", async () => {
  const padding = Array.from({ length: 8 }, (_, index) => `  a${index}: ""\n`).join("");
  const files = (value: string) => ({
    "deploy/db.yaml": `kind: Secret\nstringData:\n${padding}  login: ${value}\n`,
    "app.ini": `password = ${value}\n`,
  });
  const { checkout, result, detail } = await judge(files("oldhorsebattery"), files("newhorsebattery"));
  expect(result).toBe("warn");
  expect(detail).toMatch(/^2 values hidden .* app.ini:1 .* deploy\/db.yaml:11 /);
  const { matches } = await checkout.search({ pattern: "horse", at: "head", limit: 9 });
  expect(matches).toEqual([]);
  const read = await Promise.all(Object.keys(files("")).map((path) => checkout.readFile(path, "base")));
  expect(JSON.stringify([await checkout.changes(), matches, read])).not.toContain("horse");
});

test("a hit that was stored without a confidence blocks", () => {
  const items = [{ kind: "secret", id: "1", path: "a", line: 1, rule: "GITHUB_TOKEN" }];
  const report = checkReportSchema.parse({ axis: "secrets", examined: 1, items, gaps: [] });
  expect(checkedAxis(report, new Map(), true).result).toBe("fail");
});
