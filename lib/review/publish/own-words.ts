import type { ReviewComment } from "@/lib/github/types";
import type { DraftComment } from "@/lib/review/draft-comment";
import { REDACTED } from "@/lib/review/diff";
import { shortSha } from "@/lib/util/format";
import { typedBlocks } from "./as-typed";
import { codeBlocks, codeSpan, fenced } from "./fence";
import { lineWords } from "./finding-text";
import { inertBlocks, inertLine } from "./inert";
import { defuseMarkers } from "./markers";
import { MAX_BODY, type Passage, type Section } from "./paginate";
import { clipToHunk, commentAt, type Commentable } from "./place";

/** With the findings' own limit, this keeps a review to a size that GitHub stores in time. */
export const MAX_INLINE_COMMENTS = 50;

export interface WordsFacts {
  /** It goes under the person's own name. */
  signed: boolean;
  publisher: { name: string; login: string | null };
  note: string;
  /** The person's drafts, placed in the reviewed commit. */
  comments: DraftComment[];
  commentable: Commentable;
  repositoryUrl: string;
  reviewed: { headSha: string; baseRef: string };
}

/** What the person wrote. */
export interface OwnWords {
  /** What opens the body: the message, then the comments that have no place in GitHub's diff. */
  section: Section;
  inline: { version: string; comment: ReviewComment }[];
}

export function ownWords(facts: WordsFacts): OwnWords {
  const message = blocksOf(facts.note, facts);
  const passages: Passage[] = message.length > 0 ? [{ blocks: [...attribution("Note", facts), ...message] }] : [];
  const inline: OwnWords["inline"] = [];
  for (const draft of facts.comments) {
    const comment = inline.length < MAX_INLINE_COMMENTS ? inlineComment(draft, facts) : null;
    if (comment) inline.push({ version: draft.version, comment });
    else passages.push(commentPassage(draft, facts));
  }
  return { section: { passages }, inline };
}

/** Under another's name a person's words are inert, like an agent's. */
function blocksOf(text: string, { signed }: WordsFacts): readonly string[] {
  return signed ? typedBlocks(text) : inertBlocks(defuseMarkers(text));
}

function attribution(what: "Note" | "Comment", { signed, publisher }: WordsFacts): string[] {
  return signed ? [] : [`**${what} from ${inertLine(publisher.name)}:**`];
}

function inlineComment({ path, lines, body, suggestedCode }: DraftComment, facts: WordsFacts): ReviewComment | null {
  const at = lines && clipToHunk(lines, facts.commentable.get(path) ?? []);
  if (!lines || !at) return null;
  const clipped = at.start !== lines.start || at.end !== lines.end;
  // A suggestion replaces exactly the lines that the comment is on.
  const applies = suggestedCode !== null && !clipped && at.side === "head" && !suggestedCode.includes(REDACTED);
  const text = [
    ...attribution("Comment", facts),
    ...(clipped ? [`About ${lineWords(lines)}.`] : []),
    ...blocksOf(body, facts),
    ...(applies ? [fenced(suggestedCode, "suggestion")] : plainSuggestion(suggestedCode)),
  ].join("\n\n");
  return text.length <= MAX_BODY ? commentAt(path, at, text) : null;
}

function commentPassage(draft: DraftComment, facts: WordsFacts): Passage {
  const { version, body, originalCode, suggestedCode } = draft;
  const lead = facts.signed ? "On" : `Comment from ${inertLine(facts.publisher.name)} on`;
  return {
    commentVersion: version,
    blocks: [
      `**${lead}** ${placeWords(draft, facts.repositoryUrl)}:`,
      ...(originalCode ? codeBlocks(originalCode) : []),
      ...blocksOf(body, facts),
      ...plainSuggestion(suggestedCode),
    ],
  };
}

/** Where it was written, which stays true whatever has been pushed since. */
function placeWords({ anchor: { commitSha, path, previousPath, lines } }: DraftComment, repositoryUrl: string): string {
  if (!lines) return codeSpan(path);
  const name = lines.side === "base" ? (previousPath ?? path) : path;
  const url = `${repositoryUrl}/blob/${commitSha}/${name.split("/").map(encodeURIComponent).join("/")}`;
  return `${codeSpan(path)}, [${lineWords(lines)} at ${shortSha(commitSha)}](<${url}#L${lines.start}-L${lines.end}>)`;
}

function plainSuggestion(code: string | null): string[] {
  if (code === null) return [];
  return code === "" ? ["Suggestion: delete these lines."] : ["Suggestion:", ...codeBlocks(code)];
}
