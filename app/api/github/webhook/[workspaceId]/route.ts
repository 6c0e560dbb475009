import { receiveWebhook } from "@/lib/services/bot/receive-webhook";

export async function POST(
  request: Request,
  { params }: { params: Promise<{ workspaceId: string }> },
): Promise<Response> {
  return receiveWebhook((await params).workspaceId, request);
}
