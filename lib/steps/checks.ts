import { messageOf } from "@/lib/app-error";
import type { Check } from "@/lib/checks/check";
import { checkSecrets } from "@/lib/checks/check-secrets";
import { checkTestGap } from "@/lib/checks/check-test-gap";
import { checkContract } from "@/lib/checks/contract/check-contract";
import { checkVisual } from "@/lib/checks/visual/check-visual";
import type { CheckedAxis } from "@/lib/review/axes/check-report";
import { redact } from "@/lib/secrets/redact";
import type { Step } from "./step";

/** `static_analysis` has no check: its results are given to us. */
const CHECKS: [CheckedAxis, Check][] = [
  ["api_contract", checkContract],
  ["visual", checkVisual],
  ["secrets", checkSecrets],
  ["test_gap", checkTestGap],
];

/** Runs the checks that need no model. One that breaks leaves its own axis unavailable, and the review goes on. */
export const checks: Step = async ({ store, checkout, sandbox, signal }) => {
  const [tree, { changeId }] = await Promise.all([checkout(), store.plan()]);
  const saveArtifact = (name: string, bytes: Uint8Array): Promise<void> => store.saveArtifact(name, bytes);
  const reports = await Promise.all(
    CHECKS.map(async ([axis, check]) => {
      const report = await check({ checkout: tree, sandbox, saveArtifact, signal }).catch(async (error: unknown) => {
        signal.throwIfAborted();
        const text = `The check could not run: ${await redact(messageOf(error))}`;
        return { examined: 0, items: [], gaps: [{ id: `${axis}-${changeId}`, text }] };
      });
      return { axis, ...report };
    }),
  );
  // In turn, since each would hold a connection while it waits for the same lock.
  for (const report of reports) await store.saveCheckReport(report);
  return {};
};
