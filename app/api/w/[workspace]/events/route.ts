import { setTimeout as sleep } from "node:timers/promises";
import { respond } from "@/app/api/respond";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { changeFeed, type Change } from "@/lib/db/change-feed";
import { toResult, type Result } from "@/lib/services/result";
import type { Caller } from "@/lib/services/use-case";

/** Below the idle timeout of common proxies. */
const HEARTBEAT_MS = 20_000;
const PROGRESS_REST_MS = 500;

/** Ends as soon as `stillAdmitted` says no, after one last change that makes the page find out. */
function changeEvents(workspaceId: string, stillAdmitted: () => Promise<boolean>): ReadableStream<Uint8Array> {
  // The first covers whatever happened while the page was loading or disconnected.
  let pending: Change | null = "changed";
  let cancelled = false;
  let wake = (): void => {};
  const heartbeat = setInterval(() => wake(), HEARTBEAT_MS);
  const unsubscribe = changeFeed().subscribe(workspaceId, (change) => {
    if (pending !== "changed") pending = change;
    wake();
  });
  function stop(): void {
    cancelled = true;
    clearInterval(heartbeat);
    unsubscribe();
  }

  return new ReadableStream({
    async pull(stream) {
      if (!pending) await new Promise<void>((resolve) => (wake = resolve));
      const change = pending;
      pending = null;
      // Losing access is announced as a change, and progress says nothing but that there is some.
      const admitted = change === "progress" || (await stillAdmitted());
      const news = admitted ? change : "changed";
      if (cancelled) return;
      stream.enqueue(Buffer.from(news ? `data: ${news}\n\n` : ": heartbeat\n\n"));
      // Until the returned promise settles, nothing more is pulled, so a burst becomes one event.
      if (admitted) return change === "progress" ? sleep(PROGRESS_REST_MS) : undefined;
      stop();
      stream.close();
    },
    cancel: stop,
  });
}

export async function GET(request: Request, { params }: { params: Promise<{ workspace: string }> }): Promise<Response> {
  const { workspace } = await params;
  const admit = (): Promise<Result<Caller>> => toResult(() => resolveCaller(request.headers, workspace));
  const caller = await admit();
  if (!caller.ok) return respond(caller);
  return new Response(
    changeEvents(caller.data.workspaceId, async () => (await admit()).ok),
    {
      headers: {
        "Content-Type": "text/event-stream",
        // These keep Next from compressing the stream and nginx from buffering it.
        "Cache-Control": "no-store, no-transform",
        "X-Accel-Buffering": "no",
      },
    },
  );
}
