import { posix } from "node:path";
import type { Inferred, Project } from "./project";

const REQUIREMENTS = /^((dev|tests?)[-_])?requirements([-_/](base|dev|tests?|testing))?\.txt$/;
const SETTINGS = /^(uv\.toml|poetry\.toml|\.python-version|\.tool-versions)$/;
const INCLUDE = /^\s*(?:-[rc]|--requirement|--constraint)[\s=]*(\S+)/gm;
const LOCAL_REQUIREMENT = /^\s*(-e|--editable|\.|(-f|--find-links)[\s=]*(?!https?:)[^\s=]|[\w-]+\/)|file:/m;
/** A package of the repository that is installed as a copy, or from an archive in it. */
const LOCAL_IN_LOCK = /source = \{ (directory|path|registry) = "(?!https?:)|^type = "file"/m;
const PIP = ".venv/bin/pip install --no-cache-dir";

/** The tests run without the tool, so it goes to /tmp, which is not kept. */
const fetchTool = (name: string): string =>
  `export PATH="$PATH:/tmp/tool/bin" && { command -v ${name} || { python3 -m venv /tmp/tool && /tmp/tool/bin/pip install --no-cache-dir ${name}; }; }`;

export async function inferPython(project: Project): Promise<Inferred | null> {
  if (!project.files.some((path) => path.endsWith(".py"))) return null;
  const requirements = project.files.filter((path) => REQUIREMENTS.test(path));
  const manifests = ["pyproject.toml", "setup.cfg", "setup.py", "tox.ini", ...requirements];
  const usesPytest =
    project.files.some((path) => /(^|\/)(conftest\.py|pytest\.ini)$/.test(path)) ||
    (await Promise.all(manifests.map(project.read))).some((text) => text.includes("pytest"));
  const setup = await setupOf(project, requirements, usesPytest);

  // The project itself is not installed, so its packages are imported from the tree.
  const roots = project.files
    .filter((path) => /^([\w.-]+\/)*pyproject\.toml$/.test(path))
    .map((path) => posix.dirname(path))
    .filter((folder) => folder === "." || project.has("uv.lock") || project.has("poetry.lock"));
  const sources = [...new Set([".", ...roots])]
    .map((root) => {
      const src = posix.join(root, "src");
      return project.files.some((path) => path.startsWith(`${src}/`) && path.endsWith(".py")) ? src : root;
    })
    .filter((folder) => folder !== ".");
  const python = `${sources.length > 0 ? `PYTHONPATH=${sources.join(":")} ` : ""}python3`;
  const from = setup?.from ?? "the Python files";
  const tests = (usesPytest ? ["pytest", "unittest"] : ["unittest", "pytest"]).map((runner) => {
    const command = `${setup ? 'PATH="$PWD/.venv/bin:$PATH" ' : ""}${python} -m ${runner}`;
    return { command, suite: command, from };
  });
  return { setup, tests };
}

async function setupOf(project: Project, requirements: string[], usesPytest: boolean): Promise<Inferred["setup"]> {
  const settings = project.files.filter((path) => SETTINGS.test(path));
  const lockFile = ["uv.lock", "poetry.lock"].find(project.has);
  if (lockFile) {
    const command =
      lockFile === "uv.lock"
        ? `${fetchTool("uv")} && uv sync --frozen --all-packages --no-install-local --no-cache`
        : `${fetchTool("poetry")} && POETRY_VIRTUALENVS_IN_PROJECT=true poetry install --no-root --no-directory --no-cache`;
    const manifests = project.files.filter((path) => posix.basename(path) === "pyproject.toml");
    const needsTheCode = LOCAL_IN_LOCK.test(await project.read(lockFile));
    return { command, files: needsTheCode ? null : [lockFile, ...manifests, ...settings], from: lockFile };
  }

  const install = (...args: string[]): string =>
    [`python3 -m venv .venv && ${PIP}`, ...args, ...requirements.map((file) => `-r ${file}`)]
      .concat(usesPytest ? ["pytest"] : [])
      .join(" ");
  const isPackage = /^\[(project|tool\.poetry)\]/m.test(await project.read("pyproject.toml"));
  const manifest = isPackage ? "pyproject.toml" : ["setup.py"].find(project.has);
  // Only a build tells such a package's dependencies. An editable install reads the code from the tree under test.
  if (manifest && !project.has("requirements.txt"))
    return { command: install("-e '.[test,tests,testing]'"), files: null, from: manifest };
  if (requirements.length === 0) return null;

  const files = new Set(requirements);
  let needsTheCode = false;
  for (const file of files) {
    const text = await project.read(file);
    needsTheCode ||= LOCAL_REQUIREMENT.test(text);
    for (const [, included = ""] of text.matchAll(INCLUDE)) files.add(posix.join(posix.dirname(file), included));
  }
  return {
    command: install(),
    files: needsTheCode ? null : [...[...files].filter(project.has), ...settings],
    from: requirements.join(", "),
  };
}
