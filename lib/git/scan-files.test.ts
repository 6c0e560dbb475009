import { expect, test } from "vitest";
import { checkoutOfChange } from "./testing/checkout-of";

async function scan(paths: string[], signal = new AbortController().signal) {
  const checkout = await checkoutOfChange({ "a.ts": "same", ".env": "KEY=1" }, { "b.ts": "same" });
  const found = [];
  for await (const file of checkout.scanFiles(paths, signal)) found.push(file);
  return found;
}

test("scans files that share their content, and leaves out credential and missing files", async () => {
  expect(await scan(["a.ts", ".env", "missing.ts", "b.ts"])).toEqual([
    { path: "a.ts", text: "same" },
    { path: "b.ts", text: "same" },
  ]);
});

test("stops when its time is up", async () => {
  await expect(scan(["a.ts"], AbortSignal.abort(new Error("Too slow")))).rejects.toThrow("Too slow");
});
