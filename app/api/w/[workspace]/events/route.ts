import { respond } from "@/app/api/respond";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { changeFeed } from "@/lib/db/change-feed";
import { toResult } from "@/lib/services/result";

/** Below the idle timeout of common proxies. */
const HEARTBEAT_MS = 20_000;

function changeEvents(workspaceId: string): ReadableStream<Uint8Array> {
  let close: () => void;
  return new ReadableStream({
    start(stream) {
      const send = (line: string): void => stream.enqueue(Buffer.from(`${line}\n\n`));
      const heartbeat = setInterval(() => send(": heartbeat"), HEARTBEAT_MS);
      const unsubscribe = changeFeed().subscribe(workspaceId, () => send("data: changed"));
      close = () => {
        clearInterval(heartbeat);
        unsubscribe();
      };
      // Covers whatever happened while the page was loading or disconnected.
      send("data: changed");
    },
    cancel: () => close(),
  });
}

export async function GET(request: Request, { params }: { params: Promise<{ workspace: string }> }): Promise<Response> {
  const { workspace } = await params;
  const caller = await toResult(() => resolveCaller(request.headers, workspace));
  if (!caller.ok) return respond(caller);
  return new Response(changeEvents(caller.data.workspaceId), {
    headers: {
      "Content-Type": "text/event-stream",
      // These keep Next from compressing the stream and nginx from buffering it.
      "Cache-Control": "no-store, no-transform",
      "X-Accel-Buffering": "no",
    },
  });
}
