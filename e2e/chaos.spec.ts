import { expect, test } from "@playwright/test";
import { FEWEST_REVIEWS } from "@/chaos/plan";
import { runChaos } from "@/chaos/run";

test("every kind of fault strikes, and no review is lost, repeated, published twice or shown as Ship unread", async () => {
  test.slow();
  const { report, logs } = await runChaos({ seed: 1, reviews: FEWEST_REVIEWS });
  if (report.violations.length > 0) console.error(logs.join("\n"));
  expect(report.violations).toEqual([]);
});
