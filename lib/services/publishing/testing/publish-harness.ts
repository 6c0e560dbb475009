import type { Draft } from "@/lib/review/publish/draft";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { passOf } from "@/lib/services/testing/runs";
import { advancePublication } from "../outbox";

export const BLOCKER = addFinding("The fee is charged twice", {
  priority: "P0",
  file_path: "pay.js",
  original_code: "charge(fee);",
  suggested_code: "chargeOnce(fee);",
});
export const UNANCHORED = addFinding("Nothing tests refunds", { priority: "P2" });

/** A pass at `awaiting_approval` with these findings, and the worker's part of publishing under the test's control. */
export async function startPublishHarness(
  calls = [BLOCKER, UNANCHORED],
  options: Omit<NonNullable<Parameters<typeof startReviewHarness>[0]>, "script"> = {},
) {
  const script = panelScript({ review: () => ({ calls: [...calls, finish()] }) });
  const harness = await startReviewHarness({ ...options, script });
  const { caller } = harness;
  const { passId, findings } = await harness.review("light");
  const preview = (draft: Partial<Draft> = {}) => invoke(caller, "previewPublication", { passId, draft });

  /** Previews and presses Publish. */
  async function press(draft: Partial<Draft> = {}) {
    const { fingerprint } = await preview(draft);
    const result = await invoke(caller, "publishReview", { passId, draft, fingerprint });
    if (result.status !== "started") throw new Error(`Publishing did not start: ${result.status}.`);
    return result.publicationId;
  }

  /** Takes steps without sleeping, until it ends or has taken `limit`. Gives the waits that were asked for. */
  async function drive(publicationId: string, limit = 20) {
    const waits: number[] = [];
    while (waits.length < limit) {
      const waitMs = await advancePublication(publicationId);
      if (waitMs === null) break;
      waits.push(waitMs);
    }
    return waits;
  }

  return {
    ...harness,
    passId,
    findings,
    preview,
    press,
    drive,
    publish: async (draft: Partial<Draft> = {}) => drive(await press(draft)),
    state: () => invoke(caller, "getPublishState", { pullRequestId: harness.pullRequestId }),
    passStatus: async () => (await passOf(passId)).status,
    triage: (type: "dismiss" | "reopen", index: number) =>
      invoke(caller, "triageReview", { passId, steps: [{ type, findingId: findings[index]?.id ?? "" }] }),
  };
}
