import { fetchWhole } from "@/lib/network/http-fetch";

/** GitHub ends a request after 10 seconds, so one that takes twice as long is lost. */
const TIMEOUT_MS = 20_000;
const MAX_REDIRECTS = 3;
const REDIRECTS = new Set([301, 302, 307, 308]);

/**
 * A fetch with a deadline, which follows redirects (a renamed repository) only within the origin and hands any other
 * back. It keeps the method, where the built-in one would turn a redirected POST into a GET that looks like success.
 */
export async function sameHostFetch(url: string, init: RequestInit): Promise<Response> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let target = new URL(url);
  for (let redirects = 0; ; redirects++) {
    // Whole, because Octokit takes a body that breaks off for an empty success.
    const response = await fetchWhole(target, { ...init, signal });
    const location = REDIRECTS.has(response.status) ? response.headers.get("location") : null;
    const next = location ? URL.parse(location, target.href) : null;
    if (next?.origin !== target.origin || redirects === MAX_REDIRECTS) return response;
    target = next;
  }
}
