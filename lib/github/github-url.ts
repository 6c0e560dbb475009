import { AppError } from "@/lib/app-error";

export const GITHUB_COM_API_URL = "https://api.github.com";

const SERVER_API_PATH = "/api/v3";

export function isLoopback(url: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
}

/** The REST root for whatever a person types as GitHub's address: a host, any page on it, or the root itself. */
export function normalizeApiUrl(text: string): string {
  if (text.trim() === "") return GITHUB_COM_API_URL;
  const url = parseAddress(text.trim());

  const cloudHost = /^(?:www\.|api\.)?(github\.com|[^.]+\.ghe\.com)$/.exec(url.hostname)?.[1];
  if (cloudHost) return `https://api.${cloudHost}`;

  const prefix = /^(.*?)\/api\/v3(\/|$)/i.exec(url.pathname)?.[1];
  if (prefix === undefined && url.hostname.startsWith("api.")) return url.origin;
  return `${url.origin}${prefix ?? ""}${SERVER_API_PATH}`;
}

/** Where the pages and git repositories of that API live, with no trailing slash. */
export function webUrlOf(apiUrl: string): string {
  const root = apiUrl.replace(/\/+$/, "");
  if (root.endsWith(SERVER_API_PATH)) return root.slice(0, -SERVER_API_PATH.length);
  return new URL(root).origin.replace("://api.", "://");
}

export function graphqlUrlOf(apiUrl: string): string {
  return `${apiUrl.replace(/(\/v3)?\/*$/, "")}/graphql`;
}

function parseAddress(text: string): URL {
  const hasScheme = text.includes("://");
  const url = URL.parse(hasScheme ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new AppError("invalid", "That is not a GitHub address. Enter github.com, or a host like github.example.com.");
  }
  if (url.username || url.password) {
    throw new AppError("invalid", "The GitHub address must not hold a user name or token. Enter the host alone.");
  }
  return !hasScheme && isLoopback(url) ? new URL(`http://${text}`) : url;
}
