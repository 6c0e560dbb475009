import { MAX_BLOCK, codeBlocks } from "./fence";

/** GitHub's limit on a review's body and on any comment. */
export const MAX_BODY = 65_536;

/** What is left of `MAX_BODY` goes to a page's heading, closing line and marker. */
const PAGE = 64_500;
const GAP = "\n\n";

export interface Passage {
  /** Whole Markdown blocks: a page may end between any two. */
  blocks: readonly string[];
  findingId?: string;
  /** Of the draft comment that it is. */
  commentVersion?: string;
}

export interface Section {
  /** The label of the `<details>` that folds it, which each page opens and closes for itself. */
  fold?: string;
  passages: Passage[];
}

export interface Page {
  text: string;
  /** The findings and the draft comments whose text ends on this page. */
  findingIds: string[];
  commentVersions: string[];
}

/** Fills as many pages as it takes, in order. A passage is split only when it is longer than a page. */
export function paginate(sections: Section[]): Page[] {
  const pages: Page[] = [];
  let page: Page = { text: "", findingIds: [], commentVersions: [] };
  const append = (text: string): void => {
    page.text += page.text === "" ? text : GAP + text;
  };

  for (const { fold, passages } of sections) {
    let folding = false;
    const closeFold = (): void => {
      if (folding) append("</details>");
      folding = false;
    };
    for (const { blocks, findingId, commentVersion } of passages) {
      for (const piece of piecesOf(blocks)) {
        if (page.text.length + piece.length > PAGE) {
          closeFold();
          pages.push(page);
          page = { text: "", findingIds: [], commentVersions: [] };
        }
        if (fold && !folding) append(`<details>\n<summary>${fold}</summary>`);
        folding = Boolean(fold);
        append(piece);
      }
      if (findingId) page.findingIds.push(findingId);
      if (commentVersion) page.commentVersions.push(commentVersion);
    }
    closeFold();
  }
  return [...pages, page];
}

function piecesOf(blocks: readonly string[]): string[] {
  const whole = blocks.join(GAP);
  if (whole.length <= MAX_BLOCK) return [whole];
  // Markup cut in two could come alive, so a block that no page holds goes as plain text.
  return blocks.flatMap((block) => (block.length <= MAX_BLOCK ? block : codeBlocks(block)));
}
