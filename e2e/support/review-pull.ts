import type { Page } from "@playwright/test";
import type { Level } from "@/lib/review/levels";
import { expect, type TestWorkspace } from "./test";

interface Options {
  repo?: string;
  number?: number;
  level?: Level;
}

/** Has a pull request of `acme` reviewed with no page open, which would redraw at every step. */
export async function reviewPull({ invoke }: TestWorkspace, { repo = "shop", number = 1, level }: Options = {}) {
  const pull = () => invoke("getPull", { owner: "acme", repo, number });
  const { passId } = await invoke("startReview", { pullRequestId: (await pull()).id, level });
  await expect
    .poll(async () => (await pull()).pass, { intervals: [300] })
    .toMatchObject({ id: passId, status: "awaiting_approval" });
  return passId;
}

/** Reviews a pull request, and opens its Review tab. */
export async function openReviewed(page: Page, workspace: TestWorkspace, options: Options = {}) {
  const passId = await reviewPull(workspace, options);
  await page.goto(`${workspace.url}/pr/acme/${options.repo ?? "shop"}/${options.number ?? 1}/review`);
  const verdict = page.getByRole("status", { name: "Verdict" });
  await expect(verdict).toBeVisible();
  // The server's HTML shows it before any key is listened to. React marks an element as it takes it over.
  await expect.poll(() => verdict.evaluate((node) => Object.keys(node).join())).toContain("__reactProps");
  return { passId, verdict };
}
