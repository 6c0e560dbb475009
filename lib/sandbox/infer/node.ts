import { posix } from "node:path";
import { z } from "zod";
import { parseYaml } from "@/lib/util/parse-yaml";
import { parseManifest, type Manifest } from "./manifest";
import { nodeTest, testScripts, type Launcher } from "./node-test";
import type { Inferred, InferredTest, Project } from "./project";

/** Where a repository has several and names no `packageManager`, the first decides. */
const LOCK_FILES = [
  ["pnpm", "pnpm-lock.yaml"],
  ["npm", "npm-shrinkwrap.json"],
  ["npm", "package-lock.json"],
  ["yarn", "yarn.lock"],
  ["bun", "bun.lock"],
  ["bun", "bun.lockb"],
] as const;

const DECIDES_THE_INSTALL =
  /^(\.npmrc|\.yarnrc(\.yml)?|\.?pnpmfile\.[cm]?js|pnpm-workspace\.yaml|bunfig\.toml|\.nvmrc|\.node-version|\.tool-versions)$|^\.yarn\/|(^|\/)patches\/|\.(patch|tgz)$/;
/** A dependency on a folder of the repository, which the package manager copies. */
const COPIES_A_FOLDER = /@file:(?![^\s"]*\.tgz)|type: directory|injected: true/;
const PNPM_OF_LOCK_VERSION: Record<string, string> = { 5: "7", 6: "8" };
const MAX_WORKSPACES_READ = 8;

/** Downloads go to /tmp, which is not kept, so that each test has less to unpack. */
const NPM_OPTIONS = "--cache /tmp/npm --no-audit --no-fund";
/** Into the home folder, where the tests find it too. */
const fetchTool = (spec: string): string => `npm install --global --prefix ~/.local ${NPM_OPTIONS} ${spec}`;

export async function inferNode(project: Project): Promise<Inferred | null> {
  if (!project.has("package.json")) return null;
  const manifest = parseManifest(await project.read("package.json"));
  const [, named, version] = /^(npm|pnpm|yarn|bun)@(\d+\.\d+\.\d+(?:-[\w.]+)?)/.exec(manifest.packageManager) ?? [];
  const [locked, lockFile] = LOCK_FILES.find(([tool, file]) => project.has(file) && (named ?? tool) === tool) ?? [];
  const tool = named ?? locked ?? (project.has("pnpm-workspace.yaml") ? "pnpm" : "npm");
  const lock = lockFile && tool !== "npm" ? await project.read(lockFile) : "";
  const isBerry = tool === "yarn" && (version ? !version.startsWith("1.") : lock.includes("__metadata:"));
  const workspaces = await workspacesOf(project, manifest);
  const tests = await testsOf(project, manifest, workspaces, isBerry);

  const wanted = { ...manifest.dependencies, ...manifest.devDependencies, ...manifest.optionalDependencies };
  if (Object.keys(wanted).length === 0 && workspaces.length === 0) return { setup: null, tests };

  function command(): string {
    const frozen = lockFile ? " --frozen-lockfile" : "";
    if (tool === "npm") return `npm ${lockFile ? "ci" : "install"} ${NPM_OPTIONS}`;
    if (tool === "pnpm") {
      const major = PNPM_OF_LOCK_VERSION[/^lockfileVersion: ['"]?(\d+)/m.exec(lock)?.[1] ?? ""] ?? "10";
      return `${fetchTool(`pnpm@${version ?? major}`)} && pnpm install${frozen}`;
    }
    if (tool === "bun")
      return `${fetchTool(`bun@${version ?? "1"}`)} && BUN_INSTALL_CACHE_DIR=/tmp/bun bun install${lockFile ? " --no-save" : ""}`;
    if (isBerry) return `${fetchTool(`@yarnpkg/cli-dist@${version ?? "4"}`)} && yarn install --no-immutable`;
    return `${fetchTool(`yarn@${version ?? "1"}`)} && yarn install --pure-lockfile --ignore-engines --cache-folder /tmp/yarn`;
  }
  const needsTheCode =
    COPIES_A_FOLDER.test(lock) || Object.values(wanted).some((range) => /^(file:|portal:|\.)(?!.*\.tgz$)/.test(range));
  const files = [
    "package.json",
    ...(lockFile ? [lockFile] : []),
    ...workspaces,
    ...project.files.filter((path) => DECIDES_THE_INSTALL.test(path)),
  ];
  return { setup: { command: command(), files: needsTheCode ? null : files, from: lockFile ?? "package.json" }, tests };
}

/** Their manifests. A few too many do no harm, so a glob counts up to its first wildcard. */
async function workspacesOf(project: Project, manifest: Manifest): Promise<string[]> {
  const ofPnpm = parseYaml(await project.read("pnpm-workspace.yaml"), z.object({ packages: z.array(z.string()) }));
  const starts = [...manifest.workspaces, ...(ofPnpm.value?.packages ?? [])]
    .filter((glob) => !glob.startsWith("!"))
    .map((glob) => posix.normalize(`${glob}/`).replace(/[*?{[(].*/, ""));
  return project.files.filter(
    (path) =>
      path.endsWith("/package.json") &&
      !path.includes("node_modules/") &&
      starts.some((start) => path.startsWith(start)),
  );
}

async function testsOf(
  project: Project,
  root: Manifest,
  workspaces: string[],
  isBerry: boolean,
): Promise<InferredTest[]> {
  // Plug'n'Play has no node_modules, so only Yarn itself finds a program.
  const launcher = (programs: string): Launcher => ({
    script: (name) => (isBerry ? `yarn run ${name}` : name === "test" ? "npm test --" : `npm run ${name} --`),
    program: (command) => (isBerry ? `yarn run ${command}` : programs + command),
  });
  const isChanged = (file: string): boolean =>
    project.changed.some((path) => path.startsWith(`${posix.dirname(file)}/`));
  const likeliest = workspaces
    .filter((file) => /^\w[\w@./-]*$/.test(file))
    .sort((a, b) => Number(isChanged(b)) - Number(isChanged(a)))
    .slice(0, MAX_WORKSPACES_READ);
  const ofWorkspaces = await Promise.all(
    likeliest.map(async (file) => {
      const test = nodeTest(parseManifest(await project.read(file)), launcher("npx "), file);
      const enter = `cd ${posix.dirname(file)} && `;
      return test ? [{ ...test, command: enter + test.command, suite: enter + test.suite }] : [];
    }),
  );
  const atRoot = launcher("node_modules/.bin/");
  const own = nodeTest(root, atRoot, "package.json");
  return [...(own ? [own] : []), ...ofWorkspaces.flat(), ...testScripts(root, atRoot, "package.json")];
}
