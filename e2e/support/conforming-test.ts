import { test as base } from "@playwright/test";
import { watchStandIns } from "@/lib/sample/github/testing/conformance/watch";

const watch = watchStandIns();

/** Fails a test in which a request to a stand-in GitHub, or its answer, departs from GitHub's schemas. */
export const test = base.extend<{ conformance: void }>({
  conformance: [
    async ({}, use) => {
      await use();
      await watch.check();
    },
    { auto: true },
  ],
});
