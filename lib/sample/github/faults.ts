import { z } from "zod";
import type { RepoRef } from "@/lib/github/types";
import { Refusal, unprocessable } from "./replies";
import type { RouteName } from "./routes";
import { LINE_UNRESOLVED } from "./routes/review-rules";
import { isNamed } from "./state";

export type Fault =
  /** Answers this and stores nothing. */
  | { kind: "status"; status: number; message?: string; errors?: unknown[]; headers?: Record<string, string> }
  /** A secondary rate limit: 403 with `Retry-After`. */
  | { kind: "rate-limit"; retryAfterSeconds: number }
  /** `bad-gateway` is a 502 in HTML, `cut` drops the connection, and `hold` waits for `release()`. */
  | { kind: "bad-gateway" | "cut" | "hold"; when: "before-storing" | "after-storing" }
  /** A listing that lags: its last entry is left out. */
  | { kind: "hide-newest" }
  /** A listing whose `Link` header names this as its next page. */
  | { kind: "next-page"; url: string }
  /** The 422 for a diff that GitHub cannot make in time. */
  | { kind: "huge-diff" }
  /** Refuses a review that has inline comments, however well anchored. One without passes, and is not counted. */
  | { kind: "refuse-anchors" };

export interface FaultOptions {
  /** How many requests it strikes: 1 by default, `Infinity` for all until released. */
  times?: number;
  /** Spares other repositories. */
  repo?: RepoRef;
}

export interface InjectedFault {
  /** Settles when it first strikes; for `after-storing`, once the write is stored. */
  struck: Promise<void>;
  /** Ends the fault, and lets held requests go on. */
  release(): void;
}

interface Target {
  route: RouteName;
  repoName: string | null;
  body: unknown;
  serve(): Promise<Response>;
  cutConnection(): void;
}

export interface Faults {
  /** Faults on one route strike in the order given. */
  inject(route: RouteName, fault: Fault, options?: FaultOptions): InjectedFault;
  releaseAll(): void;
  /** Serves a request, through the first fault that waits for it. */
  apply(target: Target): Promise<Response>;
}

interface Armed {
  route: RouteName;
  fault: Fault;
  repo: RepoRef | undefined;
  left: number;
  struck: Latch;
  released: Latch;
}

interface Latch {
  opened: Promise<void>;
  open(): void;
}

const WithComments = z.object({ comments: z.array(z.unknown()).nonempty() });

export function createFaults(): Faults {
  const armed = new Set<Armed>();

  function release(entry: Armed): void {
    armed.delete(entry);
    entry.released.open();
  }

  return {
    inject(route, fault, { times = 1, repo } = {}) {
      const entry = { route, fault, repo, left: times, struck: latch(), released: latch() };
      armed.add(entry);
      return { struck: entry.struck.opened, release: () => release(entry) };
    },
    releaseAll: () => armed.forEach(release),
    apply(target) {
      const entry = [...armed].find((candidate) => matches(candidate, target));
      if (!entry) return target.serve();
      entry.left--;
      return strike(entry, target);
    },
  };
}

function matches({ route, fault, repo, left }: Armed, target: Target): boolean {
  if (left <= 0 || route !== target.route) return false;
  if (repo && !isNamed(repo, target.repoName ?? "")) return false;
  return fault.kind !== "refuse-anchors" || WithComments.safeParse(target.body).success;
}

async function strike({ fault, struck, released }: Armed, target: Target): Promise<Response> {
  const served = "when" in fault && fault.when === "after-storing" ? await target.serve() : null;
  struck.open();
  switch (fault.kind) {
    case "status":
      return new Refusal(fault.status, fault.message ?? "Server Error", fault).toResponse();
    case "rate-limit":
      return new Refusal(
        403,
        "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.",
        {
          headers: { "retry-after": String(fault.retryAfterSeconds) },
        },
      ).toResponse();
    case "huge-diff":
      return new Refusal(422, "Server Error: Sorry, this diff is taking too long to generate.", {
        errors: [{ resource: "PullRequest", field: "diff", code: "not_available" }],
      }).toResponse();
    case "refuse-anchors":
      return unprocessable(LINE_UNRESOLVED).toResponse();
    case "hide-newest":
      return withoutNewest(await target.serve());
    case "next-page":
      return Response.json(await (await target.serve()).json(), { headers: { link: `<${fault.url}>; rel="next"` } });
    case "hold":
      await released.opened;
      return served ?? target.serve();
    case "cut":
      target.cutConnection();
      return new Response(null, { status: 499 });
    case "bad-gateway":
      return new Response("<html><h1>502 Bad Gateway</h1></html>", {
        status: 502,
        headers: { "content-type": "text/html" },
      });
  }
}

async function withoutNewest(response: Response): Promise<Response> {
  if (!response.ok || response.headers.get("link")?.includes('rel="next"')) return response;
  return Response.json(
    z
      .array(z.unknown())
      .parse(await response.json())
      .slice(0, -1),
  );
}

function latch(): Latch {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}
