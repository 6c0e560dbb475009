import { numberedLines, type Hunk, type Side } from "@/lib/review/diff";
import type { Lines } from "@/lib/review/finding";

export interface NameAt {
  name: string;
  side: Side;
}

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const MAX_NAMES = 16;

/** Of the common languages. Any of them can still be typed. */
const KEYWORDS = new Set(
  `and as async await break case catch class const continue def default do elif else end enum export extends false
  final finally fn for from func function if import in interface is let new nil none not null or private pub public
  return self static switch this throw true try type undefined var void while with`.split(/\s+/),
);

export function codeAt(hunks: Hunk[], { side, start, end }: Lines): string[] {
  return hunks.flatMap(numberedLines).flatMap(({ newLine, oldLine, text }) => {
    const line = side === "head" ? newLine : oldLine;
    return line !== null && line >= start && line <= end ? text : [];
  });
}

/** The names to offer from some code, with those that it calls first. */
export function namesIn(code: string): string[] {
  const names = [...new Set(code.match(NAME))].filter((name) => name.length > 1 && !KEYWORDS.has(name.toLowerCase()));
  const isCalled = (name: string): number => Number(code.includes(`${name}(`));
  return names.sort((a, b) => isCalled(b) - isCalled(a)).slice(0, MAX_NAMES);
}

/** The browser's text selection, if it is one name. */
export function selectedName(): string | null {
  const text = getSelection()?.toString().trim() ?? "";
  return text.match(NAME)?.[0] === text ? text : null;
}

/** The name that a double click in the diff's code has selected. The viewer marks each line with its kind. */
export function doubleClickedName(event: Event): NameAt | null {
  const line = event.composedPath().find((node) => node instanceof HTMLElement && node.hasAttribute("data-line"));
  const name = selectedName();
  if (!(line instanceof HTMLElement) || !name) return null;
  return { name, side: line.dataset.lineType === "change-deletion" ? "base" : "head" };
}
