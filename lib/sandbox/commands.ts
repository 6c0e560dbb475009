import type { Checkout } from "@/lib/ports/checkout";
import type { RepositoryCommands, SavedCommands } from "@/lib/ports/sandbox";
import { loadRules } from "@/lib/rules/load-rules";
import { redact } from "@/lib/secrets/redact";
import { loadOnce } from "@/lib/util/collections";
import { inferGo } from "./infer/go";
import { inferNode } from "./infer/node";
import { projectOf, type Inferred } from "./infer/project";
import { inferPython } from "./infer/python";

const LANGUAGES = [
  { infer: inferNode, source: /\.([cm]?[jt]sx?|vue|svelte)$/ },
  { infer: inferPython, source: /\.py$/ },
  { infer: inferGo, source: /\.go$/ },
];

const inferred = new WeakMap<Checkout, Promise<Inferred>>();

/** Each command comes from `.control-center.yml`, else from what an admin saved, else from the base's files. */
export async function commandsOf(checkout: Checkout, saved: SavedCommands): Promise<RepositoryCommands> {
  const [rules, found] = await Promise.all([loadRules(checkout), loadOnce(inferred, checkout, () => infer(checkout))]);
  const givenSetup = rules.setup ?? saved.setup;
  const exactTest = rules.test ? rules.runnable(rules.test) : saved.test;
  const givenTest = exactTest && (await redact(exactTest));
  const [likeliest] = found.tests;
  const test = givenTest ?? likeliest?.command ?? null;
  const origin = (key: "setup" | "test", from?: string): RepositoryCommands["origins"]["test"] => {
    if (rules[key]) return { kind: "config" };
    if (saved[key]) return { kind: "saved" };
    return from ? { kind: "inferred", from } : null;
  };
  return {
    setup: givenSetup ? { command: givenSetup, files: null } : found.setup,
    test,
    suite: givenTest ?? likeliest?.suite ?? null,
    tests: givenTest ? [givenTest] : [...new Set(found.tests.map(({ command }) => command))],
    runnable: (command) => (givenTest && exactTest ? command.replace(givenTest, () => exactTest) : command),
    origins: { setup: origin("setup", found.setup?.from), test: origin("test", likeliest?.from) },
  };
}

/** Of the languages that have a test command, the one with the most files is installed. */
async function infer(checkout: Checkout): Promise<Inferred> {
  const project = await projectOf(checkout);
  const size = ({ source }: (typeof LANGUAGES)[number]): number =>
    project.files.filter((path) => source.test(path)).length;
  const each = await Promise.all(LANGUAGES.toSorted((a, b) => size(b) - size(a)).map(({ infer }) => infer(project)));
  const found = each.filter((language) => language !== null);
  const main = found.find(({ tests }) => tests.length > 0) ?? found[0];
  const tests = found.flatMap((language) => (language === main || !language.setup ? language.tests : []));
  // Parts of a command are copied from a script, and models see it.
  const isHarmless = await Promise.all(tests.map(async ({ suite }) => (await redact(suite)) === suite));
  return { setup: main?.setup ?? null, tests: tests.filter((_, index) => isHarmless[index]) };
}
