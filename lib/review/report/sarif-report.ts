import type { Log, Notification, ReportingDescriptor } from "sarif";
import { leavesIncomplete } from "@/lib/review/axes/axis";
import { fileNotes, type FileCoverage } from "@/lib/review/coverage";
import { CATEGORIES, type Category } from "@/lib/review/finding";
import { filesIn, STALE_WORDS, type ExportedReview } from "./exported-review";
import { artifactAt, sarifMessage, sarifResults } from "./sarif-results";

const RULE_TEXTS: Record<Category, string> = {
  security: "A weakness that an attacker could use",
  stability: "A crash, hang or leak",
  data_integrity: "Data that is lost or corrupted",
  correctness: "A wrong result",
  performance: "Wasted time or memory",
  maintainability: "Code that is hard to change safely",
};

export async function sarifReport(review: ExportedReview): Promise<Log> {
  const { verdict, origin, state, level } = review;
  const rules = CATEGORIES.map((id): ReportingDescriptor => ({ id, shortDescription: { text: RULE_TEXTS[id] } }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Control Center", rules } },
        invocations: [{ executionSuccessful: !verdict.incomplete, toolExecutionNotifications: notifications(review) }],
        ...(origin && {
          versionControlProvenance: [{ repositoryUri: origin.repositoryUrl, revisionId: origin.headSha }],
        }),
        columnKind: "utf16CodeUnits",
        results: await sarifResults(review),
        properties: { verdict: verdict.outcome, incomplete: verdict.incomplete, state, level },
      },
    ],
  };
}

function notifications(review: ExportedReview): Notification[] {
  const { axes, verdict, origin, notes } = review;
  const say = (level: Notification.level, text: string): Notification => ({ level, message: sarifMessage(text) });
  const about = (level: Notification.level, lead: string, { path, reason }: FileCoverage): Notification => ({
    ...say(level, `${lead}: ${path} (${reason})`),
    locations: [{ physicalLocation: { artifactLocation: artifactAt(path) } }],
  });
  return [
    ...axes.filter(leavesIncomplete).map(({ detail }) => say("error", detail)),
    ...filesIn(review, "unreviewed").map((file) => about("error", "Not reviewed", file)),
    ...(verdict.nothingRead && !verdict.incomplete ? [say("warning", review.coverage.axis.detail)] : []),
    ...(origin?.stale ? [say("warning", STALE_WORDS)] : []),
    ...notes.map((note) => say("warning", note)),
    ...filesIn(review, "skipped").map((file) => about("note", "Skipped by rule", file)),
    ...fileNotes(review.coverage.files).map((note) => say("note", note)),
  ];
}
