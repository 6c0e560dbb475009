import picomatch from "picomatch";

export type PathTest = (path: string) => boolean;

/**
 * Matches as people expect from `.gitignore`: a pattern without a slash matches at any depth, a folder matches all that is
 * in it, and a later `!pattern` takes back an earlier match. A pattern also matches its own literal text, so that
 * `app/(shop)/[id]` means that folder.
 */
export function matchGlobs(patterns: string[]): PathTest {
  const rules = patterns.map((pattern) => {
    const negated = pattern.startsWith("!");
    const written = pattern.slice(Number(negated)).replace(/\/$/, "");
    const relative = written.replace(/^\.?\//, "");
    const glob = written.includes("/") ? relative : `**/${relative}`;
    const literalParentheses = glob.replace(/(?<![@!?*+\\])\(([^()|]*)\)/g, "\\($1\\)");
    const matches = picomatch([literalParentheses, `${literalParentheses}/**`], { dot: true, nonegate: true });
    return { negated, test: (path: string) => path === relative || path.startsWith(`${relative}/`) || matches(path) };
  });
  return (path) => rules.findLast(({ test }) => test(path))?.negated === false;
}
