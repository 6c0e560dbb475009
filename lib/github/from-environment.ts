import { isLoopback, normalizeApiUrl } from "./github-url";
import type { GitHubConfig } from "./types";

export function gitHubConfigFromEnvironment(env: Record<string, string | undefined>): GitHubConfig {
  const token = env.GH_TOKEN?.trim() || env.GITHUB_TOKEN?.trim();
  return {
    apiUrl: apiUrlFrom(env.GITHUB_API_URL?.trim() ?? ""),
    credentials: token ? { kind: "token", token } : { kind: "anonymous" },
  };
}

/** The variable names the API root itself, and a local proxy may serve that at any path. */
function apiUrlFrom(value: string): string {
  const normalized = normalizeApiUrl(value);
  return URL.canParse(value) && isLoopback(new URL(value)) ? value.replace(/\/+$/, "") : normalized;
}
