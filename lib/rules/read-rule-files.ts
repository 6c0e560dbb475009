import path from "node:path/posix";
import { AppError } from "@/lib/app-error";
import { groupBy } from "@/lib/util/collections";
import { isCostlyMarkdown, nestsBlocksDeeply } from "@/lib/util/costly-markdown";
import type { BaseTree } from "./base-tree";
import { parseFrontMatter, splitFrontMatter } from "./front-matter";
import { EVERY_FILE, scopeOf, type Rule, type RuleFile, type Scope } from "./rule-files";

const MAX_FILES = 100;
const MAX_CHARACTERS = 100_000;
const MAX_IMPORT_DEPTH = 5;
const PROSE = /\.(?:mdc?|markdown|txt)$/i;

interface Text {
  /** With no symlink in it. */
  file: string;
  header: string | null;
  body: string;
}

/** What these files, and those that they import, say about the changed files. What cannot be applied goes to `problems`. */
export async function readRuleFiles(
  tree: BaseTree,
  ruleFiles: RuleFile[],
  changed: string[],
  problems: string[],
): Promise<Rule[]> {
  const texts = new Map<string, Text>();
  const unread = new Set<string>();
  const rules: Rule[] = [];

  async function read(written: string): Promise<Text | null> {
    const known = texts.get((await tree.find(written)) ?? "");
    if (known) return known;
    if (texts.size === MAX_FILES) {
      unread.add(written);
      return null;
    }
    const { file, text } = await tree.read(written);
    const whole = text.slice(0, MAX_CHARACTERS).toWellFormed();
    if (text.length > MAX_CHARACTERS)
      problems.push(`Only the first ${MAX_CHARACTERS.toLocaleString("en-US")} characters of ${file} were read.`);
    const parts = /\.ya?ml$/i.test(file) ? { header: null, body: whole } : splitFrontMatter(whole);
    texts.set(file, { file, ...parts });
    return { file, ...parts };
  }

  async function noting(subject: string, work: () => Promise<void>): Promise<void> {
    await work().catch((error: unknown) => {
      if (!(error instanceof AppError) || error.code === "upstream") throw error;
      problems.push(`${subject} was ignored. ${error.message}`);
    });
  }

  /** Tools differ on where a path counts from: the file itself, a link to it, or the project. */
  async function findImport(written: string, from: Text, origin: RuleFile): Promise<string | null> {
    if (written.startsWith("~")) return null;
    const folders = written.startsWith("/") ? [] : [path.dirname(from.file), path.dirname(origin.path), origin.folder];
    for (const folder of new Set([...folders, "."])) {
      const file = await tree.find(path.join(folder || ".", written));
      if (file !== null) return file;
    }
    return null;
  }

  async function importsOf({ file, body }: Text): Promise<string[]> {
    if (!isCostlyMarkdown(body) && !nestsBlocksDeeply(body)) return (await import("./imports")).importsIn(body);
    problems.push(`The imports of ${file} were not followed, since its Markdown is too dense to parse.`);
    return [];
  }

  /** Level by level, so that a file counts at the least depth at which it is imported. */
  async function apply(first: Text, origin: RuleFile, scope: Scope): Promise<void> {
    const seen = new Set([first.file]);
    const queue = [{ text: first, depth: 0 }];
    for (const { text, depth } of queue) {
      // Where git cannot make a symlink it writes the target's path, and that gets committed.
      const pointer = /^@?(\S{1,500})$/.exec(text.body)?.[1];
      const isPointer = pointer !== undefined && (await findImport(pointer, text, origin)) !== null;
      if (text.body !== "" && !isPointer) rules.push({ source: text.file, text: text.body, ...scope });
      const mayImport = (depth === 0 || PROSE.test(text.file)) && text.body.includes("@");
      const imports = isPointer ? [pointer] : mayImport ? await importsOf(text) : [];
      for (const written of imports) {
        await noting(`@${written} in ${text.file}`, async () => {
          const file = await findImport(written, text, origin);
          if (file === null && PROSE.test(written))
            throw new AppError("not_found", "The base branch has no such file.");
          if (file === null || seen.has(file)) return;
          if (depth === MAX_IMPORT_DEPTH)
            throw new AppError("too_large", `Imports go ${MAX_IMPORT_DEPTH} deep at most.`);
          seen.add(file);
          const imported = await read(file);
          if (imported) queue.push({ text: imported, depth: depth + 1 });
        });
      }
    }
  }

  for (const origin of ruleFiles) {
    await noting(origin.path, async () => {
      const text = await read(origin.path);
      if (!text) return;
      const { globs, alwaysApply, description, notForReviews } = parseFrontMatter(text.header ?? "");
      const scope = scopeOf(origin.folder, alwaysApply ? [] : globs);
      if (notForReviews || !changed.some(scope.appliesTo)) return;
      const onRequest = /\.mdc$/i.test(origin.path) && text.header !== null && !alwaysApply && globs.length === 0;
      if (!onRequest) return apply(text, origin, scope);
      // Cursor shows its agent only the description. A rule without one applies only when a person asks for it.
      if (description)
        rules.push({ source: text.file, text: `Read this file if it bears on the change: ${description}`, ...scope });
    });
  }
  const [example] = unread;
  if (example)
    problems.push(`Only ${MAX_FILES} rule files were read, which leaves out ${unread.size}, such as ${example}.`);
  return withoutRepeats(rules);
}

/** `CLAUDE.md` is often a copy of `AGENTS.md`, and many files may import one. */
function withoutRepeats(rules: Rule[]): Rule[] {
  return [...groupBy(rules, ({ text }) => text).values()].flatMap((same) => {
    const scopes = new Set(same.map(({ scope }) => scope));
    const scope = scopes.has(EVERY_FILE) ? EVERY_FILE : [...scopes].join("; ");
    return same
      .slice(0, 1)
      .map((rule) => ({ ...rule, scope, appliesTo: (file) => same.some((it) => it.appliesTo(file)) }));
  });
}
