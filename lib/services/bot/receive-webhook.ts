import { Webhooks } from "@octokit/webhooks";
import { decryptSecret } from "@/lib/config/cipher";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { formatRepoRef } from "@/lib/github/references";
import { readRevoker, readWebhook, type News } from "@/lib/github/webhook-payload";
import { perMinute } from "@/lib/http/per-minute";
import { textUpTo } from "@/lib/http/text-up-to";
import { noteConversationChange } from "@/lib/services/conversation/sync-conversation";
import { noteRevocation } from "@/lib/services/github-link/stored-link";
import { answeringTo } from "@/lib/services/repositories";
import { storeActivity, storeNews } from "./news";

/** GitHub sends up to 25 MB, but the events that we use hold a few texts of 65,536 characters at most. */
const MAX_BYTES = 2 * 1024 * 1024;
const refusals = perMinute(30);
const deliveries = perMinute(600);

/** The text shows in the App's list of deliveries on GitHub. */
function answer(status: number, text: string, headers: HeadersInit = {}): Response {
  return new Response(text, { status, headers: status === 429 ? { "Retry-After": "60" } : headers });
}

/** Checks a delivery, stores it and answers; the worker does the rest. */
export async function receiveWebhook(workspaceId: string, request: Request): Promise<Response> {
  // Refusals count by sender, so that a stranger's flood does not shut GitHub out.
  const sender = `${workspaceId} ${request.headers.get("x-forwarded-for")}`.slice(0, 200);
  if (await refusals.isUsedUp(sender)) return answer(429, "Too many refused deliveries.");
  const response = await receive(storable(workspaceId), request);
  if (!response.ok && response.status !== 429) await refusals.take(sender);
  return response;
}

async function receive(workspaceId: string, request: Request): Promise<Response> {
  const header = (name: string): string => request.headers.get(name) ?? "";
  // The rest of the body stays unread, so the connection can carry no further request.
  const tooLarge = answer(413, "A delivery may hold at most 2 MB.", { Connection: "close" });
  const badSignature = answer(401, "The signature does not match. Enter the same webhook secret here and on GitHub.");
  if (Number(header("content-length")) > MAX_BYTES) return tooLarge;
  const signature = header("x-hub-signature-256");
  const bot = signature ? await db().bot.findUnique({ where: { workspaceId } }) : null;
  if (!bot?.webhookSecretCipher) return badSignature;

  const body = await textUpTo(MAX_BYTES, request);
  if (body === null) return tooLarge;
  const webhooks = new Webhooks({ secret: decryptSecret(bot.webhookSecretCipher) });
  if (body === "" || !(await webhooks.verify(body, signature))) return badSignature;
  if ((await deliveries.take(workspaceId)) > 0) return answer(429, "Too many deliveries.");

  const deliveryId = header("x-github-delivery");
  if (!/^[\w-]{1,100}$/.test(deliveryId)) return answer(400, "The X-GitHub-Delivery header is missing.");
  let news: News | null;
  let revoker: number | null;
  try {
    news = readWebhook(header("x-github-event"), body);
    revoker = readRevoker(header("x-github-event"), body);
  } catch {
    return answer(400, "That is not this event's payload. The content type must be application/json.");
  }
  await db().bot.updateMany({ where: { workspaceId }, data: { deliveredAt: new Date() } });
  if (revoker !== null) {
    await noteRevocation(workspaceId, revoker);
    return answer(202, "Stored.");
  }
  if (news) {
    const number = news.kind === "activity" ? news.activity.number : news.number;
    await noteConversationChange({ number, repository: { workspaceId, ...answeringTo(formatRepoRef(news.repo)) } });
  }
  if (news?.kind === "conversation") return answer(202, "Stored.");
  const stored =
    news?.kind === "activity"
      ? await storeActivity(bot, news.repo, news.activity)
      : news && (await storeNews(workspaceId, `delivery:${deliveryId}`, news));
  return stored ? answer(202, "Stored.") : answer(200, "Nothing new to do.");
}
