// For the settings that people type, where they are only partly YAML.

/** Cuts the text before each key that starts a line, so that a mistake under one key spoils no other. */
export function entriesOf(text: string): { key: string; yaml: string }[] {
  return text.split(/^(?=["']?[\w-]+["']?[ \t]*:)/m).map((yaml) => ({
    key: /^["']?([\w-]*)/.exec(yaml)?.[1]?.toLowerCase() ?? "",
    yaml,
  }));
}

/** `*.{ts,tsx}, "docs"` is two globs. */
export function splitGlobs(list: string): string[] {
  const globs: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: sign, index } of `${list}\n`.matchAll(/[{},\n]/g)) {
    if (sign === "{") depth++;
    else if (sign === "}") depth = Math.max(depth - 1, 0);
    else if (depth === 0 || sign === "\n") {
      globs.push(list.slice(start, index));
      [depth, start] = [0, index + 1];
    }
  }
  return globs.map((glob) => glob.trim().replace(/^["']|["']$/g, "")).filter(Boolean);
}

/** A matcher takes an open bracket for part of a name, but in a typed glob it is a slip. */
export function closesItsBrackets(pattern: string): boolean {
  const bare = pattern.replace(/\\.|\[[^\]]{1,500}\]/g, "");
  return !bare.includes("[") && bare.lastIndexOf("{") <= bare.lastIndexOf("}");
}
