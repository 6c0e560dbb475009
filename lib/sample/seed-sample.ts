import type { StandInGitHub } from "./github";
import { SAMPLE_PULLS, SAMPLE_REPO } from "./shop";
import { discountCodes } from "./shop/discount-codes";
import { discussDiscounts, SAMPLE_PEOPLE } from "./shop/discount-talk";
import { MAIN_BRANCH } from "./shop/main-branch";

export const SAMPLE_REVIEWER = "sample-reviewer";

/** Fills an empty stand-in with the sample. Its commits have the same ids every time. */
export async function seedSample(standIn: StandInGitHub): Promise<void> {
  await standIn.addUser(SAMPLE_REVIEWER);
  const repository = await standIn.createRepository({ ...SAMPLE_REPO, files: MAIN_BRANCH, private: true });
  for (const { title, body, branch, commits } of SAMPLE_PULLS) {
    for (const commit of commits) await repository.commit({ ...commit, branch });
    const pull = await repository.openPull({ title, body, branch, requestedReviewers: [SAMPLE_REVIEWER] });
    await pull.setCheck({ name: "test", state: "success", summary: "All tests passed." });
  }
  // Last, since it pushes, and a commit's id depends on how many came before it. Stored samples name the earlier ones.
  for (const login of [SAMPLE_REVIEWER, ...Object.values(SAMPLE_PEOPLE)]) await repository.setRole(login, "write");
  const discussed = repository.pull(SAMPLE_PULLS.indexOf(discountCodes) + 1);
  await discussDiscounts(discussed);
  await discussed.requestReview({ reviewer: SAMPLE_REVIEWER });
}
