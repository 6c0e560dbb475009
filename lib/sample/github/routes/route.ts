import type { z } from "zod";
import type { PullRef } from "@/lib/github/types";
import { authenticate, authorize, bearerOf, type Need } from "@/lib/sample/github/access";
import { gitDirOf } from "@/lib/sample/github/git";
import { notFound, Refusal } from "@/lib/sample/github/replies";
import { isNamed, type Pull, type Repo, type StandInState, type Token } from "@/lib/sample/github/state";

/** A `git push` that moved the head of an open pull request. */
export interface Push {
  pull: PullRef;
  before: string;
  after: string;
  pusher: string;
}

export interface Exchange {
  request: Request;
  params: Record<string, string>;
  /** The JSON body, if there is one. */
  body: unknown;
  state: StandInState;
  reposDir: string;
  /** This copy's own address. */
  webUrl: string;
  /** The route adds to it. Listeners hear of each once the state is saved. */
  pushes: Push[];
}

export interface RepoExchange extends Exchange {
  caller: Token | null;
  repo: Repo;
  repoId: number;
  gitDir: string;
  repoUrl: string;
}

export interface PullExchange extends RepoExchange {
  pull: Pull;
  pullUrl: string;
}

type Handler<E> = (exchange: E) => Response | Promise<Response>;

export interface Route {
  method: "GET" | "POST" | "PUT" | "PATCH";
  paths: string[];
  /** Whether its changes to the state are saved. */
  writes: boolean;
  handle: Handler<Exchange>;
}

export function findRepo({ state, params, request }: Exchange): Repo {
  const repo = state.repos.find((candidate) =>
    params.repoId ? candidate.id === Number(params.repoId) : isNamed(candidate, `${params.owner}/${params.name}`),
  );
  if (repo) return repo;
  const formerName = `${params.owner}/${params.name}`.toLowerCase();
  const moved = state.repos.findLast(({ formerNames }) => formerNames.some((it) => it.toLowerCase() === formerName));
  if (!moved) throw notFound();
  const location = new URL(request.url);
  location.pathname = location.pathname.startsWith("/api/")
    ? location.pathname.replace(/\/repos\/[^/]+\/[^/]+/, `/repositories/${moved.id}`)
    : location.pathname.replace(/^\/[^/]+\/[^/]+/, `/${moved.owner}/${moved.name}.git`);
  throw new Refusal(request.method === "GET" ? 301 : 307, "Moved Permanently", {
    headers: { location: location.href },
  });
}

export function repoRoute(
  method: Route["method"],
  path: string,
  need: Need | null,
  handle: Handler<RepoExchange>,
): Route {
  return {
    method,
    paths: [`/api/v3/repos/:owner/:name${path}`, `/api/v3/repositories/:repoId${path}`],
    writes: method !== "GET",
    handle(exchange) {
      const caller = authenticate(exchange.state, bearerOf(exchange.request));
      const repo = findRepo(exchange);
      authorize(caller, repo, need);
      const gitDir = gitDirOf(exchange.reposDir, repo);
      const repoUrl = `${exchange.webUrl}/${repo.owner}/${repo.name}`;
      return handle({ ...exchange, caller, repo, repoId: repo.id, gitDir, repoUrl });
    },
  };
}

/** `path` holds `:number`. */
export function pullRoute(method: Route["method"], path: string, handle: Handler<PullExchange>): Route {
  return repoRoute(method, path, ["pull_requests", method === "GET" ? "read" : "write"], (exchange) => {
    const pull = exchange.repo.pulls.find((candidate) => String(candidate.number) === exchange.params.number);
    if (!pull) throw notFound();
    return handle({ ...exchange, pull, pullUrl: `${exchange.repoUrl}/pull/${pull.number}` });
  });
}

export function parseBody<T>(schema: z.ZodType<T>, body: unknown): T {
  const parsed = schema.safeParse(body ?? {});
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => `For '${issue.path.join("/")}', ${issue.message}.`);
  throw new Refusal(422, `Invalid request.\n\n${faults.join("\n")}`);
}

export function userJson(login: string): { login: string; type: string } {
  return { login, type: login.endsWith("[bot]") ? "Bot" : "User" };
}
