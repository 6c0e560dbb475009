import { z } from "zod";
import { readAccount, type Account } from "./account";
import { createTokens } from "./tokens";
import { createTransport } from "./transport";
import type { GitHubConfig, Identity } from "./types";

export interface GitHubTestResult {
  /** Null when anonymous. */
  identity: Identity | null;
  /** What will not work, as far as GitHub tells. It does not tell a fine-grained token's permissions. */
  warning: string | null;
}

const APP_PERMISSIONS = [
  { key: "contents", levels: ["read", "write"], name: "Contents: read" },
  { key: "pull_requests", levels: ["write"], name: "Pull requests: write" },
  { key: "checks", levels: ["read", "write"], name: "Checks: read" },
  { key: "statuses", levels: ["read", "write"], name: "Commit statuses: read" },
];

/** Asks GitHub afresh. Null when anonymous. */
export async function describeAccount(config: GitHubConfig): Promise<Account | null> {
  const transport = createTransport(config);
  const token = await createTokens(config.credentials, transport).forAccount();
  return token ? readAccount(config, transport, token) : null;
}

/** Throws a `GitHubError` that names what is wrong. */
export async function testGitHub(config: GitHubConfig): Promise<GitHubTestResult> {
  const account = await describeAccount(config);
  if (account)
    return {
      identity: account.identity,
      warning: scopeWarning(account) ?? appWarning(account) ?? fineGrainedWarning(config),
    };

  const schema = z.object({ verifiable_password_authentication: z.boolean() });
  const whenMissing = `${config.apiUrl} is not the root of GitHub's API. Check the GitHub address.`;
  await createTransport(config).read({ action: "describe itself", whenMissing, url: "/meta", schema }, null);
  return {
    identity: null,
    warning: "Without a token, only public repositories can be read and nothing can be published.",
  };
}

function scopeWarning({ scopes }: Account): string | null {
  if (!scopes || scopes.includes("repo")) return null;
  return scopes.includes("public_repo")
    ? 'This token works for public repositories only. Add the "repo" scope to review private ones.'
    : 'This token lacks the "repo" scope, so it cannot read private repositories or publish a review. Add that scope.';
}

function fineGrainedWarning({ credentials }: GitHubConfig): string | null {
  return credentials.kind === "token" && credentials.token.trim().startsWith("github_pat_")
    ? "A fine-grained token cannot read the check runs of a private repository. CI there is read in part, from Actions and commit statuses. A GitHub App reads all of it."
    : null;
}

function appWarning({ app }: Account): string | null {
  if (!app) return null;
  const lacking = APP_PERMISSIONS.filter(({ key, levels }) => !levels.includes(app.permissions[key] ?? ""));
  const warnings = [
    lacking.length > 0 &&
      `The App lacks ${lacking.map(({ name }) => `"${name}"`).join(", ")}. Change that under its Permissions & events.`,
    app.installations === 0 && "The App is not installed anywhere yet. Install it on the repositories to review.",
  ];
  return warnings.filter(Boolean).join(" ") || null;
}
