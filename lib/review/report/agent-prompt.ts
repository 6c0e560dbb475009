import { isLive, type Finding } from "@/lib/review/finding";
import { codeSpan } from "@/lib/review/publish/fence";
import { plural } from "@/lib/util/format";
import { filesIn, STALE_WORDS, UNFINISHED_WORDS, type ExportedReview } from "./exported-review";
import { INSTRUCTIONS, promptBlock } from "./finding-prompt";

/** For a coding agent: the live findings, by rank, or only the one given. */
export function agentPrompt(review: ExportedReview, only?: Finding): string {
  const { origin } = review;
  const findings = only ? [only] : review.findings.filter(isLive);
  const subject = origin
    ? `${codeSpan(`${origin.repository}#${origin.number}`)} at commit ${origin.headSha}`
    : "a change";
  const blocks = [
    `Verify and address ${plural(findings.length, "finding")} from a review of ${subject}.`,
    ...gaps(review),
    ...(origin?.stale ? [STALE_WORDS] : []),
    INSTRUCTIONS,
    ...findings.map((finding) => promptBlock(finding)),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function gaps(review: ExportedReview): string[] {
  if (!review.verdict.incomplete) return [];
  const unread = filesIn(review, "unreviewed").length;
  return [
    [
      review.state === "finished" ? "The review is incomplete." : UNFINISHED_WORDS[review.state],
      ...(unread > 0 ? [`It has not read ${plural(unread, "file")}.`] : []),
      "There may be more defects than are listed here.",
    ].join(" "),
  ];
}
