import { fileNotes } from "@/lib/review/coverage";
import { isLive } from "@/lib/review/finding";
import { hasVerdict, isReviewing } from "@/lib/review/pass";
import { axisJson } from "@/lib/review/report/axes-json";
import { disagreementJson, findingJsonAmong } from "@/lib/review/report/json-report";
import type { Verdict } from "@/lib/review/verdict";
import { reviewUrlOf } from "@/lib/services/pulls/review-url";
import type { SpaceView } from "@/lib/services/reviews/get-space";
import type { Json } from "./create-server";

/** Keeps an answer small enough for an agent's context. */
const SHOWN = { findings: 10, files: 50, entries: 10 };

function verdictOf({ pass, assessment }: SpaceView): Verdict | null {
  return hasVerdict(pass.status) && assessment ? assessment.verdict : null;
}

function summaryOf(space: SpaceView): string {
  const { status, problem, stale } = space.pass;
  const verdict = verdictOf(space);
  if (isReviewing(status)) return "The review is still running and has no verdict. Call get_review with wait_seconds.";
  if (!verdict)
    return `The review ${status === "failed" ? "failed" : "was cancelled"} and has no verdict. ${problem ?? ""}`.trim();
  return [
    `The verdict is ${verdict.outcome}.`,
    verdict.incomplete && "The review is incomplete, so it may have missed defects: see reasons.",
    verdict.nothingRead && "No file was read.",
    stale && "The pull request has changed since, so this is not about its current code.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Part of every answer, so that no list of findings is ever seen without how far the review got. */
export function statusJson(space: SpaceView): Json {
  const verdict = verdictOf(space);
  return {
    space_id: space.id,
    url: reviewUrlOf(space.workspaceSlug, space.pull),
    review_status: space.pass.status,
    verdict: verdict?.outcome ?? null,
    incomplete: verdict?.incomplete ?? true,
    stale: space.pass.stale,
    summary: summaryOf(space),
  };
}

export function reviewJson(space: SpaceView): Json {
  const { pull, pass, assessment } = space;
  const verdict = verdictOf(space);
  const live = assessment?.findings.filter(isLive) ?? [];
  const unread = assessment?.coverage.files.filter(({ state }) => state !== "reviewed") ?? [];
  return {
    ...statusJson(space),
    status: pass.status,
    repo_full_name: `${pull.owner}/${pull.repo}`,
    pr_number: pull.number,
    pass: pass.number,
    level: pass.level,
    head_sha: pass.headSha,
    problem: pass.problem,
    confidence: verdict?.confidence ?? null,
    counts: verdict?.counts ?? null,
    reasons: verdict?.reasons.map(({ text }) => text) ?? [],
    walkthrough: pass.walkthrough,
    axes:
      verdict && assessment?.axes.map((axis) => axisJson({ ...axis, entries: axis.entries?.slice(0, SHOWN.entries) })),
    disagreements: assessment?.disagreements.filter(({ ruling }) => !ruling).map(disagreementJson) ?? [],
    findings: live.slice(0, SHOWN.findings).map(findingJsonAmong(live)),
    more_findings: Math.max(0, live.length - SHOWN.findings),
    files_not_read: unread.slice(0, SHOWN.files),
    file_notes: fileNotes(assessment?.coverage.files ?? []).slice(0, SHOWN.files),
    more_files_not_read: Math.max(0, unread.length - SHOWN.files),
  };
}
