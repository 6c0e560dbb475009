import { AppError } from "@/lib/app-error";
import { httpFetch } from "@/lib/network/http-fetch";
import { NetworkError } from "@/lib/network/network-error";

const TIMEOUT_MS = 10_000;

/**
 * Escapes text for chat. Slack reads `<…>` as a mention or a link. Compatible services also act on a bare `@name` and
 * on Markdown links, which a zero-width space breaks.
 */
export function chatText(text: string): string {
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/[@\]]/g, "$&\u200b")
    .replace(/\s+/g, " ");
}

/** The address is a secret, so no failure names more than its host. */
export async function postToChat(url: string, text: string): Promise<void> {
  const response = await httpFetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ text }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    if (error instanceof NetworkError) throw error;
    throw new AppError("upstream", "The webhook did not answer. Check its address.");
  });
  await response.body?.cancel();
  if (!response.ok)
    throw new AppError("upstream", `The webhook answered ${response.status}. Check that it still exists.`);
}
