import { respond } from "@/app/api/respond";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { changeFeed } from "@/lib/db/change-feed";
import { ANYTHING } from "@/lib/review/workspace-change";
import { toResult, type Result } from "@/lib/services/result";
import type { Caller } from "@/lib/services/use-case";

/** Below the idle timeout of common proxies. */
const HEARTBEAT_MS = 20_000;
const PROGRESS_REST_MS = 500;
/** For a page that is slow to read, more changes than this become one that names no subject. */
const MAX_PENDING = 200;

const HEARTBEAT = ": heartbeat\n\n";
const EVERYTHING = JSON.stringify(ANYTHING);

/** Ends as soon as `stillAdmitted` says no, after one last change that makes the page find out. */
function changeEvents(
  workspaceId: string,
  since: string | null,
  stillAdmitted: () => Promise<boolean>,
): ReadableStream<Uint8Array> {
  // Whatever happened while the page was loading or disconnected is not known any more.
  const isCurrent = since !== null && since === changeFeed().positionOf(workspaceId);
  const pending = new Set(isCurrent ? [] : [EVERYTHING]);
  const progress = new Set<string>();
  let progressRests = false;
  let mustAdmit = true;
  let cancelled = false;
  let wake = (): void => {};

  function add(change: string): void {
    pending.add(pending.size < MAX_PENDING ? change : EVERYTHING);
    wake();
  }
  function releaseProgress(): void {
    progressRests = progress.size > 0;
    if (progressRests) setTimeout(releaseProgress, PROGRESS_REST_MS);
    progress.forEach(add);
    progress.clear();
  }
  const heartbeat = setInterval(() => {
    mustAdmit = true;
    wake();
  }, HEARTBEAT_MS);
  const unsubscribe = changeFeed().subscribe(workspaceId, (change) => {
    if (change.sort === "progress") {
      // Losing access is announced as another sort of change, so this needs no look at the session.
      progress.add(JSON.stringify(change));
      if (!progressRests) releaseProgress();
    } else {
      mustAdmit = true;
      add(JSON.stringify(change));
    }
  });
  function stop(): void {
    cancelled = true;
    clearInterval(heartbeat);
    unsubscribe();
  }

  return new ReadableStream({
    // Sends the headers.
    start: (stream) => void (isCurrent && stream.enqueue(Buffer.from(HEARTBEAT))),
    async pull(stream) {
      if (pending.size === 0) await new Promise<void>((resolve) => (wake = resolve));
      const [changes, asks] = [[...pending], mustAdmit];
      pending.clear();
      mustAdmit = false;
      const admitted = !asks || (await stillAdmitted());
      if (cancelled) return;
      const news = !admitted || changes.includes(EVERYTHING) ? [EVERYTHING] : changes;
      stream.enqueue(Buffer.from(news.map((change) => `data: ${change}\n\n`).join("") || HEARTBEAT));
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
    changeEvents(
      caller.data.workspaceId,
      new URL(request.url).searchParams.get("since"),
      async () => (await admit()).ok,
    ),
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
