import type { PostedComment } from "@/lib/github/types";
import { wordsOf } from "@/lib/review/duplicates";
import type { Finding, Lines } from "@/lib/review/finding";
import { isByPerson } from "./authorship";
import { isAmong, type Ids } from "./history";
import { linesAt } from "./identity";
import { remembered } from "./remembered";

const COMPARED_CHARACTERS = 2000;

/** Words that any two remarks on code may share. */
const FILLER = new Set(
  `a about add after all also an and any are as at be because been before being but by call can code could did do does
  doesn don for from function get has have here how i if in into is isn it its just like line maybe may might missing
  must need needs never nit no not of on only or our please seems should so than that the their them then there these
  they think this to too use used uses was we were what when where which while why will with without would you your`.split(
    /\s+/,
  ),
);

/** Identifiers are taken apart and English endings dropped, so that `chargeFee` meets "the fee is charged". */
const termsOf = remembered((text): ReadonlySet<string> => {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[._'’]/g, " ");
  const words = [...wordsOf(spaced)].filter((word) => word.length > 1 && !FILLER.has(word));
  return new Set(words.map((word) => word.replace(/(?<=[a-z]{3})(ing|ed|es|e|(?<!s)s)$/, "")));
});

/** Why a finding starts unticked. */
export type Hold =
  /** A reviewer named a person's post, a person's comment has the finding's words, or another publisher of ours posted it. */
  | { why: "discussed" | "already_said" | "already_posted"; author: string; url: string }
  | { why: "rule" | "unchanged_code" | "held_back_earlier" };

export function isSaidByPerson(hold: Hold | null): hold is Extract<Hold, { url: string }> {
  return hold?.why === "discussed" || hold?.why === "already_said";
}

export function holdOf(finding: Finding, remarks: Remark[], heldBackIds: Ids): Hold | null {
  const { raisedIn } = finding;
  if (raisedIn?.canWrite) return { why: "discussed", author: raisedIn.author, url: raisedIn.url };
  const remark = alreadySaid(finding, remarks);
  if (remark) return { why: "already_said", author: remark.author, url: remark.htmlUrl };
  if (finding.fold) return { why: finding.fold.by };
  return isAmong(finding, heldBackIds) ? { why: "held_back_earlier" } : null;
}

/** A person's inline comment, on the lines that it has in the reviewed commit. */
export interface Remark extends Pick<PostedComment, "author" | "body" | "htmlUrl" | "path"> {
  lines: Lines;
}

/** Only by people who can write, since a stranger must not be able to hide a finding, and only on code that is still there. */
export function remarksOf(comments: PostedComment[], reviewedSha: string, currentSha: string): Remark[] {
  return comments.flatMap((comment) => {
    if (!comment.byWriter || !isByPerson(comment)) return [];
    const lines = linesAt(comment, reviewedSha, currentSha);
    return lines ? [{ ...comment, lines }] : [];
  });
}

/** The remark that already makes this finding's point. It errs towards none, since a wrong match hides a defect. */
function alreadySaid(finding: Finding, remarks: Remark[]): Remark | undefined {
  return remarks.find((remark) => isBeside(finding, remark) && makesThePoint(finding, remark.body));
}

function isBeside({ path, lines }: Finding, remark: Remark): boolean {
  if (path !== remark.path || lines?.side !== remark.lines.side) return false;
  return lines.start <= remark.lines.end + 1 && remark.lines.start <= lines.end + 1;
}

/** Any remark on a line names what is on it, so the code's own words are never enough: the diagnosis must be shared. */
function makesThePoint({ title, body, originalCode }: Finding, remark: string): boolean {
  const terms = (text: string): string[] => [...termsOf(text.slice(0, COMPARED_CHARACTERS))];
  const code = new Set(terms(originalCode ?? ""));
  const said = new Set(terms(remark.replace(/^>.*$/gm, "")));
  const shared = (words: string[]): number => words.filter((word) => said.has(word)).length;
  const diagnosis = (words: string[]): string[] => words.filter((word) => !code.has(word));
  const sharesHalf = (words: string[], least: number): boolean => shared(words) >= Math.max(least, words.length / 2);

  const headline = terms(title);
  if (sharesHalf(headline, 2) && sharesHalf(diagnosis(headline), 1)) return true;
  const whole = [...new Set([...headline, ...terms(body)])];
  return shared(headline) > 0 && shared(diagnosis(whole)) >= 3 && shared(whole) >= said.size * 0.6;
}
