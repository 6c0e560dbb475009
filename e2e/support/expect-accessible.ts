import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";

declare const axe: typeof Axe;

// Loading axe costs as much as running it, so a document gets the minified script, and gets it once.
const AXE_SCRIPT = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Fails on any serious or critical axe violation in the page as it stands. */
export async function expectAccessible(page: Page) {
  // Half-faded text would be measured as low contrast.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every((it) => it.playState !== "running" || it.effect?.getTiming().iterations === Infinity),
  );
  if (await page.evaluate(() => typeof axe === "undefined")) await page.evaluate(`${AXE_SCRIPT};undefined`);
  const serious = await page.evaluate(async () => {
    // `region` visits every element, and is never more than moderate.
    const rules = { region: { enabled: false }, "document-title": { enabled: false } };
    const { violations } = await axe.run({ resultTypes: ["violations"], rules });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  });
  expect(serious).toEqual([]);
  // Not left to axe, which looks once: Next sends the title after the page, and has none in between.
  await expect(page).toHaveTitle(/\S/);
}
