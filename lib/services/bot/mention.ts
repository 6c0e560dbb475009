import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { levelSchema, type Level } from "@/lib/review/levels";
import { isCostlyMarkdown, nestsBlocksDeeply } from "@/lib/util/costly-markdown";

export const REVIEW_LABEL = "ai-review";

export type Wish =
  | { kind: "review"; level?: Level }
  | { kind: "dismiss"; reason: string }
  | { kind: "fix"; commit: boolean }
  | { kind: "question"; question: string };

const REVIEW = /^(?:please,? )?review(?: (\w+))?(?:,? please)?[.!]*$/i;
const FIX =
  /^(?<polite>(?:can|could) you )?(?:please,? )?fix(?: (?:this|it|that|these|them|them all|all)(?: one| findings?)?)?(?:,? please)?(?<commit>,? (?:and|&) commit(?: it| this| them)?)?(?:,? please)?(?<end>[.!?]*)$/i;
const DISMISS = /^dismiss(?![\w'-])[ .:,—–-]*/i;

/** People mention an App by its slug. */
export function handleOf(login: string): string {
  return `@${login.replace(/\[bot\]$/, "")}`;
}

/** Cheap, and true for every comment in which `readWish` finds something. */
export function mayMention(body: string, login: string): boolean {
  return body.toLowerCase().includes(handleOf(login).toLowerCase());
}

export function isTooDense(markdown: string): boolean {
  return isCostlyMarkdown(markdown) || nestsBlocksDeeply(markdown);
}

/**
 * What a comment asks of the bot; null unless its author's own prose mentions it. Of one that is too dense to parse, as
 * with a pasted log, the first line decides.
 */
export function readWish(comment: string, login: string): Wish | null {
  const whole = comment.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const body = [whole, whole.split("\n", 1).join("")].find((text) => !isTooDense(text)) ?? "";
  const tree = fromMarkdown(body);
  const handle = handleOf(login).replace(/[^\w@]/g, "\\$&");
  const mention = new RegExp(`(?<![\\w/@\\\\])${handle}(?:\\[bot\\])?(?![\\w-]|/\\w)[,:]?`, "i");
  const unquoted = blank(body, tree, ["blockquote"]);
  const prose = blank(unquoted.replace(/<code>[^<]*<\/code>/gi, spaces), tree, ["code", "inlineCode", "html"]);
  const found = mention.exec(prose);
  if (!found) return null;

  const after = unquoted.slice(found.index + found[0].length);
  const said = unquoted.slice(0, found.index) + after + whole.slice(body.length);
  if (!/[\p{L}\p{N}?]/u.test(said)) return { kind: "review" };

  const line = (after.trim().split("\n", 1)[0] ?? "").replace(/\s+/g, " ").trim();
  const review = REVIEW.exec(line);
  const level = levelSchema.optional().safeParse(review?.[1]?.toLowerCase().replace(/^please$/, "") || undefined);
  if (review && level.success) return { kind: "review", level: level.data };
  const before =
    prose
      .slice(0, found.index)
      .split("\n")
      .at(-1)
      ?.replace(/[\s,]+$/, "")
      .trim() ?? "";
  const fix = FIX.exec(/^[.!]*$/.test(line) ? before : line)?.groups;
  if (fix && (fix.polite || !fix.end?.includes("?"))) return { kind: "fix", commit: fix.commit !== undefined };
  if (DISMISS.test(line) && !line.endsWith("?"))
    return { kind: "dismiss", reason: after.trim().replace(DISMISS, "").trim() };
  return { kind: "question", question: whole.trim() };
}

function spaces(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** `text` with every node of these types turned into spaces, so that all else keeps its place. */
function blank(text: string, node: Nodes, types: Nodes["type"][]): string {
  if (!types.includes(node.type)) {
    const children: Nodes[] = "children" in node ? node.children : [];
    return children.reduce((rest, child) => blank(rest, child, types), text);
  }
  const [start, end] = [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
  return text.slice(0, start) + spaces(text.slice(start, end)) + text.slice(end);
}
