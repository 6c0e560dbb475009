import { respond } from "@/app/api/respond";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { changeFeed } from "@/lib/db/change-feed";
import { toResult, type Result } from "@/lib/services/result";
import type { Caller } from "@/lib/services/use-case";

/** Below the idle timeout of common proxies. */
const HEARTBEAT_MS = 20_000;

/** Ends as soon as `stillAdmitted` says no, after one last change that makes the page find out. */
function changeEvents(workspaceId: string, stillAdmitted: () => Promise<boolean>): ReadableStream<Uint8Array> {
  // The first covers whatever happened while the page was loading or disconnected.
  let changed = true;
  let cancelled = false;
  let wake = (): void => {};
  const heartbeat = setInterval(() => wake(), HEARTBEAT_MS);
  const unsubscribe = changeFeed().subscribe(workspaceId, () => {
    changed = true;
    wake();
  });
  function stop(): void {
    cancelled = true;
    clearInterval(heartbeat);
    unsubscribe();
  }

  return new ReadableStream({
    async pull(stream) {
      if (!changed) await new Promise<void>((resolve) => (wake = resolve));
      const hasNews = changed;
      changed = false;
      const admitted = await stillAdmitted();
      if (cancelled) return;
      stream.enqueue(Buffer.from(hasNews || !admitted ? "data: changed\n\n" : ": heartbeat\n\n"));
      if (admitted) return;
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
