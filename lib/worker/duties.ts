import { syncDueWorkspaces } from "@/lib/services/inbox/sync-workspace";
import type { BackgroundJob } from "./background-job";
import { registerPublishWorkflow } from "./publish-workflow";
import { registerQuestionWorkflow } from "./question-workflow";
import { registerReviewWorkflow } from "./review-workflow";

/** A stored run is resumed by its workflow's name, so register each under an explicit name, and never change it. */
export function registerWorkflows(): void {
  registerReviewWorkflow();
  registerPublishWorkflow();
  registerQuestionWorkflow();
}

export const backgroundJobs: BackgroundJob[] = [{ name: "sync the inbox", everyMs: 1_000, run: syncDueWorkspaces }];
