import type { Page } from "@playwright/test";

// Every time is read from the page's own clock, in the task after the frame that shows the result.

const SELECTED_FINDING = "article[aria-current]";

/** From the click on Ask AI until `xpath` matches. */
export async function timeAskAi(page: Page, pullUrl: string, xpath: string): Promise<number> {
  await page.goto(`${pullUrl}/review`);
  const button = page.getByRole("button", { name: "Ask AI" });
  // React marks an element once it has taken it over from the server's HTML. A click before that is lost.
  await page.waitForFunction(
    (element) => Object.keys(element ?? {}).some((key) => key.startsWith("__reactProps")),
    await button.elementHandle(),
  );
  const clickedAt = await watchFor(page, "pointerup");
  await button.click();
  const shown = await page.waitForFunction(
    (wanted) =>
      document.evaluate(wanted, document, null, XPathResult.BOOLEAN_TYPE).booleanValue &&
      new Promise((resolve) => setTimeout(() => resolve(performance.now()))),
    xpath,
  );
  return Number(await shown.jsonValue()) - (await clickedAt());
}

/** From the start of a full page load until the key for the next finding, tried at each frame, selects one. */
export async function timeUntilUsable(page: Page, url: string): Promise<number> {
  await page.goto("about:blank");
  await page.goto(url, { waitUntil: "commit" });
  const shown = await page.waitForFunction((selected) => {
    if (document.querySelector(selected)) return new Promise((resolve) => setTimeout(() => resolve(performance.now())));
    for (const type of ["keydown", "keyup"])
      document.body?.dispatchEvent(new KeyboardEvent(type, { key: "j", code: "KeyJ", bubbles: true }));
    return false;
  }, SELECTED_FINDING);
  return Number(await shown.jsonValue());
}

/** From the press of a triage key until the next finding is selected. Returns once the step is stored. */
export async function timeKey(page: Page, key: string): Promise<number> {
  const pressedAt = await watchFor(page, "keydown");
  const watch = await page.evaluateHandle((selected) => {
    const before = document.querySelector(selected)?.ariaLabel;
    const shownAt = new Promise<number>((resolve) =>
      new MutationObserver((_changes, observer) => {
        if ((document.querySelector(selected)?.ariaLabel ?? before) === before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-current"] }),
    );
    return { shownAt };
  }, SELECTED_FINDING);
  const stored = page.waitForResponse((response) => response.request().method() === "POST");
  await page.keyboard.press(key);
  await stored;
  const shown = await page.waitForFunction(({ shownAt }) => shownAt, watch);
  return Number(await shown.jsonValue()) - (await pressedAt());
}

/** Returns a function that resolves to the time of the next such event. */
async function watchFor(page: Page, type: "pointerup" | "keydown"): Promise<() => Promise<number>> {
  const watch = await page.evaluateHandle(
    (type) => ({
      at: new Promise<number>((resolve) =>
        addEventListener(type, ({ timeStamp }) => resolve(timeStamp), { capture: true, once: true }),
      ),
    }),
    type,
  );
  return () => watch.evaluate(({ at }) => at);
}
