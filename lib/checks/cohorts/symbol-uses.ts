import { languageOf, type Language } from "@/lib/checks/imports/languages";
import type { Uses } from "@/lib/checks/imports/read-imports";
import type { ChangedFile } from "@/lib/review/diff";
import { kindOf } from "@/lib/review/file-kind";
import { folderOf, stemOf } from "@/lib/util/paths";

/** At the start of a diff line, so only what is not nested. A Go method has its receiver before the name. */
const DECLARATION =
  /^.(?:export (?:default )?(?:abstract |async )?(?:function\*?|class|interface|type|enum|const|let)|(?:async )?def|class|type|func(?: \([^)]*\))?) (\w+)/;
const WORD = /\w{3,}/g;
/** Two words or more, as in `applyDiscount` or `MAX_ITEMS`. A plain `total` could be anybody's. */
const DISTINCTIVE = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/;
const DISTINCTIVE_WORD = new RegExp(`\\b(?=\\w*?(?:${DISTINCTIVE.source}))${WORD.source}`, "g");

/**
 * Which changed files mention, in their hunks, a name that the hunks of one other file declare. This finds what imports
 * hide: uses through an index file, and within a Go or Java package.
 */
export function symbolUses(files: ChangedFile[]): Uses {
  const declared = new Map<Language, Map<string, string | null>>();
  for (const file of files) {
    const language = languageOf(file.path);
    if (!language || kindOf(file.path) !== "source") continue;
    const owners = declared.get(language) ?? new Map<string, string | null>();
    declared.set(language, owners);
    for (const name of declaredNames(file)) {
      const keys = [DISTINCTIVE.test(name) && name, language.sharesFolderScope && `${folderOf(file.path)}/${name}`];
      for (const key of keys) if (key) owners.set(key, owners.has(key) ? null : file.path);
    }
  }

  const uses: Uses = new Map();
  for (const { path, hunks } of files) {
    const language = languageOf(path);
    const owners = language && declared.get(language);
    if (!owners?.size) continue;
    const changed = hunks.map(({ lines }) => lines.filter((line) => line[0] !== " ").join("\n")).join("\n");
    const used = new Set<string>();
    for (const word of new Set(changed.match(language?.sharesFolderScope ? WORD : DISTINCTIVE_WORD))) {
      const owner = (language?.sharesFolderScope && owners.get(`${folderOf(path)}/${word}`)) || owners.get(word);
      if (owner) used.add(owner);
    }
    uses.set(path, used);
  }
  return uses;
}

function declaredNames({ path, hunks }: ChangedFile): Set<string> {
  if (path.endsWith(".java")) return new Set([stemOf(path)]);
  const names = new Set<string>();
  for (const { context, lines } of hunks) {
    for (const line of [` ${context}`, ...lines]) {
      const name = DECLARATION.exec(line)?.[1];
      if (name) names.add(name);
    }
  }
  return names;
}
