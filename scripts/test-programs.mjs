import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import path from "node:path";
import { succeeds } from "./run.mjs";
import { onPath } from "./system-packages.mjs";

/** The programs that tests run, each with its conda-forge package. `fits` is given what `--version` prints. */
const PROGRAMS = {
  // The embedded server is Postgres 18, and comes without pg_dump. An older pg_dump refuses it.
  pg_dump: { conda: "postgresql=18", fits: (version) => Number(/\d+/.exec(version)?.[0]) >= 18 },
  actionlint: { conda: "actionlint" },
  // Without the C compiler that the package `go` brings.
  go: { conda: "go-nocgo" },
};

const prefixOf = (name) => path.join(homedir(), ".cache", "control-center", PROGRAMS[name].conda.replace("=", "-"));

/** The path of one of `PROGRAMS`: the one on PATH, else the one that `installTestPrograms` fetched, if any. */
export function testProgram(name) {
  const { fits = () => true } = PROGRAMS[name];
  return [onPath(name), path.join(prefixOf(name), "bin", name)].find((file) => {
    const ran = file && spawnSync(file, ["--version"], { encoding: "utf8" });
    return ran && !ran.error && fits(ran.stdout);
  });
}

export function installTestPrograms() {
  if (!onPath("micromamba")) return;
  for (const [name, { conda }] of Object.entries(PROGRAMS)) {
    if (testProgram(name)) continue;
    console.error(`Installing ${name}…`);
    const channel = ["--override-channels", "--channel", "conda-forge"];
    succeeds("micromamba", ["create", "--quiet", "--yes", "--prefix", prefixOf(name), ...channel, conda]);
  }
}
