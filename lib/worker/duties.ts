import { DBOS } from "@dbos-inc/dbos-sdk";
import { answerFixRequests } from "@/lib/services/bot/answer-fix-requests";
import { forgetOldEvents } from "@/lib/services/bot/news";
import { pollDueRepositories } from "@/lib/services/bot/poll";
import { syncChecks } from "@/lib/services/bot/sync-checks";
import { syncDueConversations } from "@/lib/services/conversation/sync-conversation";
import { syncDueWorkspaces } from "@/lib/services/inbox/sync-workspace";
import { CHECK_EVERY_MS, checkOrganizations } from "@/lib/services/members/check-organizations";
import { reportEndedPasses } from "@/lib/services/notifications/report-passes";
import { keepThreadsCurrent } from "@/lib/services/publishing/keep-threads";
import { applyRetention } from "@/lib/services/retention/apply-retention";
import { fireDue } from "@/lib/services/pipelines/fire-due";
import { tickSchedules } from "@/lib/services/pipelines/tick-schedules";
import type { BackgroundJob } from "./background-job";
import { failBrokenWorkflows, removeFinishedWorkflows } from "./ended-workflows";
import { WORKFLOWS } from "./workflows";

/** For deaths that no supervisor could lay on one workflow, as when a whole container is killed. A finished step resets it. */
const maxRecoveryAttempts = 10;

export function registerWorkflows(): void {
  for (const { name, run } of WORKFLOWS) DBOS.registerWorkflow(run, { name, maxRecoveryAttempts });
}

export const backgroundJobs: BackgroundJob[] = [
  { name: "sync the inbox", everyMs: 1_000, run: syncDueWorkspaces },
  { name: "read conversations", everyMs: 1_000, run: () => syncDueConversations() },
  { name: "poll for the bot", everyMs: 1_000, run: pollDueRepositories },
  { name: "answer requests for a fix", everyMs: 2_000, run: answerFixRequests },
  { name: "report check runs", everyMs: 2_000, run: syncChecks },
  { name: "keep threads current", everyMs: 1_000, run: () => keepThreadsCurrent() },
  { name: "forget the bot's old events", everyMs: 3_600_000, run: forgetOldEvents },
  { name: "apply the retention setting", everyMs: 3_600_000, run: applyRetention },
  { name: "check who is still in their organization", everyMs: CHECK_EVERY_MS, run: checkOrganizations },
  { name: "report ended passes", everyMs: 1_000, run: reportEndedPasses },
  { name: "fail broken workflows", everyMs: 5_000, run: () => failBrokenWorkflows(DBOS) },
  { name: "remove finished workflows", everyMs: 3_600_000, run: (signal) => removeFinishedWorkflows(DBOS, signal) },
  { name: "tick schedules", everyMs: 5_000, run: tickSchedules },
  { name: "fire triggers", everyMs: 1_000, run: fireDue },
];
