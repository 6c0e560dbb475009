import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { ledgerOfPass } from "@/lib/db/pass-facts";
import type { Bug, Case } from "@/lib/eval/cases";
import type { Finding } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { labelledBugs } from "@/lib/review/insights/labelled-bugs";
import { levelSchema } from "@/lib/review/levels";
import { safeFileName, type ExportFile } from "@/lib/review/report/export-file";
import { jsonText } from "@/lib/review/report/render-export";
import { redact } from "@/lib/secrets/redact";
import { defineQuery } from "@/lib/services/use-case";
import { acceptedFilings } from "./finding-fates";
import { insightsFilterSchema, scopeOf } from "./scope";
import { findTriagedCommits, type TriagedCommit } from "./triaged-commits";

const MAX_COMMITS = 500;

const LABELLING = {
  bugs: "Findings of kind bug, mostly found and worded by models, that a person filed, confirmed, resolved or published, or that a model's check found fixed, and that nobody dismissed.",
  clean: "Commits for which a person published a complete review with no such bug.",
  bias: "A bug that the original review missed has no label, which favours the models that made that review. A bug that outlived a push is a label in several cases.",
};

export interface EvaluationSet extends ExportFile {
  cases: number;
  /** Older commits were left out. */
  truncated: boolean;
}

/** The team's triage as a cases file for `control-center eval`. */
export const exportEvaluationSet = defineQuery({
  permission: "read",
  input: insightsFilterSchema,
  async run({ workspaceId }, filter): Promise<EvaluationSet> {
    const found = await findTriagedCommits(scopeOf(workspaceId, filter), MAX_COMMITS + 1);
    const commits = found.slice(0, MAX_COMMITS);
    const accepted = await acceptedFilings(workspaceId, [...new Set(commits.map(({ spaceId }) => spaceId))]);
    const cases: Case[] = [];
    for (const commit of commits) {
      const findings = (await Promise.all(commit.passIds.map(findingsOf))).flat();
      const bugs = labelledBugs(commit.headSha, findings, accepted);
      if (bugs.length > 0 || commit.publishedComplete) cases.push(caseOf(commit, await Promise.all(bugs.map(labelOf))));
    }
    if (cases.length === 0) {
      throw new AppError(
        "conflict",
        "No review here makes a case yet. Confirm a bug or publish a complete review, or choose a longer period.",
      );
    }
    const truncated = found.length > commits.length;
    const exportedAt = new Date().toISOString();
    return {
      name: safeFileName(["cases", filter.repository, exportedAt.slice(0, 10)], "json"),
      text: jsonText({ labelling: LABELLING, exported_at: exportedAt, filter, truncated, cases }),
      cases: cases.length,
      truncated,
    };
  },
});

async function findingsOf(id: string): Promise<Finding[]> {
  const pass = await db().pass.findUniqueOrThrow({
    where: { id },
    select: { id: true, finalLedger: true, level: true },
  });
  return deriveFindings(await ledgerOfPass(db(), pass), levelSchema.parse(pass.level)).findings;
}

function caseOf({ repository, number, title, mergeBaseSha, headSha }: TriagedCommit, bugs: Bug[]): Case {
  return {
    id: `${repository.replace("/", "-")}-${number}-${headSha.slice(0, 10)}`,
    repo: repository,
    base: mergeBaseSha,
    head: headSha,
    title: title.trim() || `Pull request ${number}`,
    set: bugs.length > 0 ? "bugs" : "clean",
    bugs,
  };
}

/** A label's lines are the head's, so a bug on deleted lines has only its file. */
async function labelOf({ path, lines, priority, title, body }: Finding): Promise<Bug> {
  return {
    path,
    ...(lines?.side === "head" && { start_line: lines.start, end_line: lines.end }),
    priority,
    description: await redact(`${title}\n\n${body}`.trim()),
  };
}
