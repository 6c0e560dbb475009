import { FIX_LABEL_WORDS, type FixReport } from "@/lib/review/fix";
import { plural } from "@/lib/util/format";

const MAX_SUBJECT = 72;

/** All that is said of a fix on GitHub. It has no words of the coder's or the second reader's, who may know of other findings. */
export interface FixWords {
  askedBy: string;
  /** Of the findings that the person chose. */
  titles: string[];
  label: string;
  /** What the label rests on, in our own sentences. */
  meaning: string;
}

const LABEL_MEANINGS: Record<FixReport["label"], string> = {
  proven:
    "Each finding has a test that fails before the patch and passes with it, and the repository's own tests fare no worse.",
  tests_pass: "The repository's own tests fare no worse, but the fix is not proven.",
  not_run: "No run of the tests vouches for this patch.",
  tests_fail: "Tests fail with this patch.",
};

const READINGS: Record<FixReport["reading"]["outcome"], string> = {
  accepted: "A second agent read the patch and accepted it.",
  objected: "A second agent read the patch and objected to it.",
  unread: "No second agent read the patch.",
};

export function wordsOfFix(
  { findings, label, reading, cautions }: Pick<FixReport, "findings" | "label" | "reading" | "cautions">,
  askedBy: string,
): FixWords {
  const caution = cautions.length > 0 ? ["It changes existing tests, or how tests run."] : [];
  return {
    askedBy,
    titles: findings.map(({ title }) => title),
    label: FIX_LABEL_WORDS[label].toLowerCase(),
    meaning: [LABEL_MEANINGS[label], ...caution, READINGS[reading.outcome]].join(" "),
  };
}

export function commitMessageOf({ askedBy, titles, label, meaning }: FixWords): string {
  const lines = titles.map(inertInCommit);
  const subject = [...(lines.length === 1 ? `Fix: ${lines[0]}` : `Fix ${plural(lines.length, "review finding")}`)];
  return [
    subject.length > MAX_SUBJECT ? `${subject.slice(0, MAX_SUBJECT - 1).join("")}…` : subject.join(""),
    `Written by Control Center AI at the request of ${inertInCommit(askedBy)}, for:`,
    lines.map((line) => `- ${line}`).join("\n"),
    `Label: ${label}. ${meaning}`,
  ].join("\n\n");
}

/**
 * One line that mentions nobody, refers to no issue, so that no keyword can close one, and skips no CI. A commit message has
 * no escapes, so a zero-width space breaks each of them.
 */
function inertInCommit(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(
      /@|#(?=\d)|gh-(?=\d)|\/(?=(?:issues|pull)\/\d)|\[(?=[^\]]*(?:skip|no))|no(?=_ci)|skip(?=-checks)/gi,
      "$&\u200b",
    );
}
