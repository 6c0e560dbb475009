import type { Manifest } from "./manifest";
import type { InferredTest } from "./project";

/** Each runs once and ends. Coverage is off, since one file meets no threshold. */
const RUNNERS = new Map([
  ["vitest", "vitest run --coverage.enabled=false"],
  ["jest", "jest --coverage=false"],
  ["react-scripts", "react-scripts test --watchAll=false"],
  ["mocha", "mocha"],
  ["ava", "ava"],
  ["jasmine", "jasmine"],
]);
/** These are test runners only with the word beside them. */
const RUNTIMES = new Map([
  ["node", "--test"],
  ["tsx", "--test"],
  ["bun", "test"],
]);
const LEFT_OUT = /^(--watch\S*|-w|--ui|--run|--(collectC|c)overage(=\w+)?)$/;
const SUBCOMMAND = /^(run|watch|dev|test)$/;
const TAKES_A_VALUE =
  /^(-[crtRu]|--(config|require|import|loader|project|file|timeout|reporter|test-reporter|ui|env|environment|dir|root|rootDir|pool|maxWorkers|extension|exclude|ignore|retries|slow|conditions|preload|selectProjects|testTimeout|testPathIgnorePatterns|env-file))$/;
const OTHER_SCRIPT = /^(?:npm|pnpm|yarn|bun) (?:run(?:-script)? )?(?:-s |--silent )?([\w:.-]+)/;
const WORD = /(?:[^\s"']|"[^"]*"|'[^']*')+/g;

/** How a package's scripts and its dependencies' programs are started. */
export interface Launcher {
  script(name: string): string;
  program(command: string): string;
}

/** The `test` script where it takes a file as it is, and else the runner that it ends up calling, with its options. */
export function nodeTest(manifest: Manifest, launch: Launcher, file: string): InferredTest | null {
  const scripts = new Map(Object.entries(manifest.scripts));
  const from = `the test script of ${file}`;
  for (const step of ["test", "test:unit"].flatMap((name) => stepsOf(name, scripts, new Set()))) {
    const call = runnerCall(step);
    if (!call) continue;
    const { variables, runner, options, paths, isPlain } = call;
    if (isPlain && step === scripts.get("test")?.trim() && !scripts.has("pretest"))
      return { command: launch.script("test"), suite: launch.script("test"), from };
    const program = /^(node|bun)\b/.test(runner) ? runner : launch.program(runner);
    const command = [...variables, program, ...options].join(" ");
    return { command, suite: [command, ...paths].join(" "), from };
  }
  const [, runner] = [...RUNNERS].find(([name]) => name in manifest.devDependencies) ?? [];
  return runner ? { command: launch.program(runner), suite: launch.program(runner), from: file } : null;
}

/** Scripts that may run tests in a way that we do not know, apart from those that would never end. */
export function testScripts({ scripts }: Manifest, launch: Launcher, file: string): InferredTest[] {
  return Object.entries(scripts)
    .filter(([name, script]) => /^test[\w:-]*$/.test(name) && !/watch|no test specified/i.test(name + script))
    .map(([name]) => ({
      command: launch.script(name),
      suite: launch.script(name),
      from: `the ${name} script of ${file}`,
    }));
}

function stepsOf(name: string, scripts: Map<string, string>, seen: Set<string>): string[] {
  if (seen.has(name)) return [];
  seen.add(name);
  return (scripts.get(name)?.split(/&&|\|\|?|;/) ?? []).flatMap((part) => {
    const called = OTHER_SCRIPT.exec(part.trim())?.[1];
    return called && called !== name && scripts.has(called) ? stepsOf(called, scripts, seen) : [part.trim()];
  });
}

interface RunnerCall {
  variables: string[];
  runner: string;
  options: string[];
  /** The tests that it names. */
  paths: string[];
  /** It runs once, and only the file that is added to it. */
  isPlain: boolean;
}

function runnerCall(step: string): RunnerCall | null {
  const words: string[] = step.match(WORD) ?? [];
  const at = words.findIndex((word) => RUNNERS.has(word) || words.includes(RUNTIMES.get(word) ?? ""));
  const name = words[at];
  if (!name) return null;
  const rest = words.slice(at + 1);
  const args = SUBCOMMAND.test(rest[0] ?? "") ? rest.slice(1) : rest;
  const kept = args.filter((word) => !LEFT_OUT.test(word) || (word === "--ui" && name === "mocha"));
  const isOption = (word: string, index: number): boolean =>
    word.startsWith("-") || TAKES_A_VALUE.test(kept[index - 1] ?? "");
  const paths = kept.filter((word, index) => !isOption(word, index));
  return {
    variables: words.slice(0, at).filter((word) => /^[A-Z_]\w*=/.test(word)),
    runner: RUNNERS.get(name) ?? (name === "bun" ? "bun test" : name),
    options: kept.filter(isOption),
    paths,
    isPlain:
      !/^(vitest|react-scripts)$/.test(name) &&
      !words.some((word) => /^(nyc|c8)$/.test(word)) &&
      paths.length === 0 &&
      kept.length === args.length,
  };
}
