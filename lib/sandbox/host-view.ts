import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { AppError } from "@/lib/app-error";
import { env } from "@/lib/config/env";
import { homeDir } from "@/lib/config/home";

const SYSTEM_PATH = ["/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin"];
const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/var/cache/fontconfig"];
const TRUST_STORES = ["ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "pki/tls/certs", "pki/ca-trust"];
const HARMLESS_IN_ETC =
  /^(alternatives|ca-certificates|chromium(\.d)?|fonts|java-.*|ld\.so\..*|mime\.types|os-release|protocols|services)$/;

/** Each matches the start of a `PATH` entry, up to the folder that holds an installation and no credentials. */
const INSTALLATIONS = [
  /^.*\/\.?(py|rb|nod|go)env(?=\/(shims|bin)$)/,
  /^.*\/(versions\/node|node-versions|tools\/image\/node)\/[^/]+/,
  /^.*\/(\.asdf\/installs|mise\/installs|\.sdkman\/candidates)\/[^/]+\/[^/]+/,
  /^.*\/(hostedtoolcache\/[^/]+|uv\/python)\/[^/]+/,
  /^.*\/node-v\d[^/]*/,
];

/** What a command sees of the host, all of it read-only. */
export interface HostView {
  system: string[];
  /** Installations outside the system's folders, which may lie in a home folder. */
  tools: string[];
  /** Private folders that lie within the others. */
  hidden: string[];
  path: string;
}

export function hostView(): HostView {
  const homes = real([homedir(), homeDir()]);
  const holdsHome = (folder: string): boolean => homes.some((home) => isWithin(home, folder));

  const named = real(env("CONTROL_CENTER_SANDBOX_TOOLS"));
  const tooWide = named.find(holdsHome);
  if (tooWide) {
    throw new AppError(
      "not_configured",
      `CONTROL_CENTER_SANDBOX_TOOLS names ${tooWide}, which holds the home or the data folder. Name the tool's own folder.`,
    );
  }

  const searched = real([...(process.env.PATH ?? "").split(":"), path.dirname(process.execPath)]);
  const found = searched.flatMap((entry) => INSTALLATIONS.flatMap((pattern) => pattern.exec(entry)?.[0] ?? []));
  const tools = [...new Set([...named, ...found.filter((folder) => !holdsHome(folder))])];

  const settings = [...readdirSync("/etc").filter((name) => HARMLESS_IN_ETC.test(name)), ...TRUST_STORES];
  const system = [...SYSTEM, ...settings.map((name) => `/etc/${name}`)].filter((entry) => existsSync(entry));

  const shown = ["/usr", ...tools];
  // An installation's `etc` is where npm keeps a global token.
  const secretive = real([...homes, process.cwd(), "/usr/local/etc", ...shown.map((folder) => `${folder}/etc`)]);
  const exposed = secretive.filter((folder) => shown.some((root) => folder !== root && isWithin(folder, root)));
  const reachable = searched.filter((entry) => shown.some((root) => isWithin(entry, root)));
  return {
    system,
    tools,
    hidden: exposed.filter((folder) => !exposed.some((other) => other !== folder && isWithin(folder, other))),
    path: [...new Set([...real(named.map((folder) => `${folder}/bin`)), ...reachable, ...SYSTEM_PATH])].join(":"),
  };
}

/** Those that exist, once each, with their symlinks resolved. */
function real(paths: string[]): string[] {
  const existing = paths.filter((entry) => path.isAbsolute(entry) && existsSync(entry));
  return [...new Set(existing.map((entry) => realpathSync(entry)))];
}

function isWithin(entry: string, folder: string): boolean {
  return folder === "/" || `${entry}/`.startsWith(`${folder}/`);
}
