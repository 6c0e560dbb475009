import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import path from "node:path";
import { succeeds } from "./run.mjs";
import { onPath } from "./system-packages.mjs";

/** That of the embedded server, which comes without pg_dump. An older pg_dump refuses it. */
const MAJOR = 18;
const INSTALLED = path.join(homedir(), ".cache", "control-center", `postgresql-${MAJOR}`);

/** The folder of a pg_dump and pg_restore that the tests' Postgres accepts, if there is one. */
export function postgresClientFolder() {
  const program = [onPath("pg_dump"), path.join(INSTALLED, "bin", "pg_dump")].find((file) => {
    const version = file && spawnSync(file, ["--version"], { encoding: "utf8" }).stdout;
    return Number(/\d+/.exec(version ?? "")?.[0]) >= MAJOR;
  });
  return program && path.dirname(program);
}

export function installPostgresClient() {
  if (postgresClientFolder() || !onPath("micromamba")) return;
  console.error("Installing pg_dump…");
  const channel = ["--override-channels", "--channel", "conda-forge"];
  succeeds("micromamba", ["create", "--quiet", "--yes", "--prefix", INSTALLED, ...channel, `postgresql=${MAJOR}`]);
}
