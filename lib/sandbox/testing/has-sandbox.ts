import { openSandbox } from "../open-sandbox";

/** In CI a missing sandbox fails the tests. Elsewhere it skips them, and says why. */
export const hasSandbox =
  Boolean(process.env.CI) ||
  (await openSandbox({ cacheKey: "probe" }).then(
    () => true,
    (error) => {
      console.warn(`Skipping the tests that need a sandbox. ${error.message}`);
      return false;
    },
  ));
