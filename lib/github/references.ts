import { AppError } from "@/lib/app-error";
import { webUrlOf } from "./github-url";
import type { PullRef, RepoRef } from "./types";

const OWNER = /^\w[\w-]{0,99}$/;
const NAME = /^(?!\.+$)[\w.-]{1,100}$/;
const PULL_NUMBER = /^0*[1-9]\d{0,8}$/;

export function formatRepoRef(repo: RepoRef): string {
  return `${repo.owner}/${repo.name}`;
}

export function formatPullRef(pull: PullRef): string {
  return `${formatRepoRef(pull)}#${pull.number}`;
}

/** Takes `owner/repo`, the URL of any page of the repository, or a git remote. */
export function parseRepoRef(text: string, { apiUrl }: { apiUrl: string }): RepoRef {
  const repo = repoAt(pathOf(text.trim(), apiUrl));
  if (repo) return repo;
  throw new AppError(
    "invalid",
    `That is not a repository. Enter owner/repo, or a URL like ${webUrlOf(apiUrl)}/owner/repo.`,
  );
}

/** Takes a pull request's URL with any suffix, `owner/repo#12`, or with `defaultRepo` also `#12` and `12`. */
export function parsePullRef(
  text: string,
  { apiUrl, defaultRepo }: { apiUrl: string; defaultRepo?: RepoRef | null },
): PullRef {
  const typed = text.trim();
  const bareNumber = typed.replace(/^#/, "");
  if (PULL_NUMBER.test(bareNumber)) {
    const number = Number(bareNumber);
    if (defaultRepo) return { owner: defaultRepo.owner, name: defaultRepo.name, number };
    throw new AppError("invalid", `Which repository is #${number} in? Enter owner/repo#${number}, or its URL.`);
  }

  const path = pathOf(typed.replace(/^([^/#\s]+\/[^/#\s]+)\s*#(\d+)$/, "$1/pull/$2"), apiUrl);
  const repo = repoAt(path);
  const number = /^pulls?$/i.test(path[2] ?? "") ? path[3]?.replace(/\.(diff|patch)$/, "") : undefined;
  if (repo && number && PULL_NUMBER.test(number)) return { ...repo, number: Number(number) };
  throw new AppError(
    "invalid",
    `That is not a pull request. Enter owner/repo#12, or a URL like ${webUrlOf(apiUrl)}/owner/repo/pull/12.`,
  );
}

function repoAt([owner = "", nameOrRemote = ""]: string[]): RepoRef | null {
  const name = nameOrRemote.replace(/\.git$/i, "");
  return OWNER.test(owner) && NAME.test(name) ? { owner, name } : null;
}

/** The path's segments below the connected GitHub. Only the parsed host is trusted, never text that resembles it. */
function pathOf(text: string, apiUrl: string): string[] {
  const web = new URL(webUrlOf(apiUrl));
  const url = URL.parse(asUrl(text, web));
  if (!url?.hostname) return [];

  const isWeb = /^https?:$/.test(url.protocol);
  const hostname = url.hostname.toLowerCase();
  const sameName = ["", "www.", "ssh."].some((prefix) => hostname === prefix + web.hostname);
  if (!sameName || (isWeb && url.port !== web.port)) {
    throw new AppError(
      "invalid",
      `That address is on ${url.host}, but the connected GitHub is ${web.host}. Use an address on ${web.host}, or change the GitHub address (in Settings, or GITHUB_API_URL).`,
    );
  }
  const path = url.pathname.startsWith(`${web.pathname}/`) ? url.pathname.slice(web.pathname.length) : url.pathname;
  return path.split("/").filter(Boolean);
}

function asUrl(text: string, web: URL): string {
  if (/^[a-z+]+:\/\//i.test(text)) return text;
  // A remote that is a local folder names no repository on GitHub.
  if (/^[./~]/.test(text)) return "";
  const scpRemote = /^([\w.-]+@[^:/]+):(.*)$/.exec(text);
  if (scpRemote) return `ssh://${scpRemote[1]}/${scpRemote[2]}`;
  // An owner's name holds no dot or colon, so a first segment with one is a host.
  return /^[^/]*[.:][^/]*\//.test(text) ? `${web.protocol}//${text}` : `${web.origin}/${text}`;
}
