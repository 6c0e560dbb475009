import { AppError } from "@/lib/app-error";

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

/** The address is a secret, so no failure names it. */
export async function postToChat(url: string, text: string): Promise<void> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ text }),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new AppError("upstream", "The webhook did not answer. Check its address.");
  });
  await response.body?.cancel();
  if (!response.ok)
    throw new AppError("upstream", `The webhook answered ${response.status}. Check that it still exists.`);
}
