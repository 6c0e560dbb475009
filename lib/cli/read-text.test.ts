import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { readPrices } from "./allowance";
import { readText } from "./read-text";

const folder = mkdtempSync(join(tmpdir(), "read-text-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(bytes: Buffer): string {
  const file = join(folder, "file");
  writeFileSync(file, bytes);
  return file;
}

test.each([
  ["UTF-8", (text: string) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-16 LE", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["UTF-16 BE", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("a file in %s with a BOM reads like a plain one", async (_, encode) => {
  expect(await readText(saved(encode("Größe 😀\n")), 1)).toBe("Größe 😀\n");
  expect(await readPrices(saved(encode('{"date": "2026-01-02", "models": {}}')))).toMatchObject({ date: "2026-01-02" });
  const checkout = await checkoutOfChange({ ".control-center.yml": encode("level: light\r\n") }, { "a.ts": "a\n" });
  expect(await checkout.readFile(".control-center.yml", "base_tip")).toBe("level: light\n");
});

test("no other encoding is guessed", async () => {
  await expect(readText(saved(Buffer.from("Größe", "latin1")), 1)).rejects.toThrow(/cannot be read.*utf-8/);
});
