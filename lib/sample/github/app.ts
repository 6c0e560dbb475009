import type { HttpBindings } from "@hono/node-server";
import { Hono, type Context } from "hono";
import { bearerOf } from "./access";
import type { Faults } from "./faults";
import type { RateLimiter } from "./rate-limit";
import { notFound, Refusal } from "./replies";
import { ROUTES, type RouteName } from "./routes";
import type { Push } from "./routes/route";
import type { StandInState } from "./state";
import type { Store } from "./store";
import { publishTraffic, trafficChannel } from "./traffic";

export interface LoggedRequest {
  /** Null for a route that the stand-in does not have. */
  route: RouteName | null;
  method: string;
  /** With its query. */
  path: string;
  authorization: string | null;
  body: unknown;
  /** Null while unanswered; 499 when the connection was cut. */
  status: number | null;
}

interface Parts {
  store: Store;
  faults: Faults;
  rateLimiter: RateLimiter;
  reposDir: string;
  requests: LoggedRequest[];
  pagesUrl?: string;
  pushListeners: ((push: Push) => unknown)[];
}

type Env = { Bindings: HttpBindings; Variables: { logged: LoggedRequest; isFault?: boolean } };

/** The sample is polled for as long as the server runs. */
const MAX_LOGGED = 5000;

export function createApp(parts: Parts): Hono<Env> {
  const app = new Hono<Env>();

  app.use(async (c, next) => {
    const { pathname, search } = new URL(c.req.url);
    const authorization = c.req.header("authorization") ?? null;
    const logged: LoggedRequest = {
      route: null,
      method: c.req.method,
      path: pathname + search,
      authorization,
      body: undefined,
      status: null,
    };
    if (parts.requests.push(logged) > MAX_LOGGED) parts.requests.shift();
    c.set("logged", logged);
    await next();
    logged.status = c.res.status;
    if (trafficChannel.hasSubscribers && pathname.startsWith("/api/")) {
      // A client that went away may have left no body to read.
      const body = await c.req.text().catch(() => null);
      if (body !== null)
        await publishTraffic(c.req.raw, body, logged.route && !c.get("isFault") && c.res.status !== 500 ? c.res : null);
    }
  });

  for (const name of Object.keys(ROUTES) as RouteName[]) {
    app.on(ROUTES[name].method, ROUTES[name].paths, (c) => withinRateLimit(c, parts, () => answer(c, name, parts)));
  }
  app.notFound(() => notFound().toResponse());
  app.onError((error) => (error instanceof Refusal ? error : new Refusal(500, error.message)).toResponse());
  return app;
}

/** Git, GraphQL and an App's own sign-in do not count against the limit of REST. */
async function withinRateLimit(
  c: Context<Env>,
  { store, rateLimiter }: Parts,
  serve: () => Promise<Response>,
): Promise<Response> {
  if (rateLimiter.perHour === null || !c.req.path.startsWith("/api/v3/")) return serve();
  const secret = bearerOf(c.req.raw);
  const login = secret && (await store.read()).tokens.find(({ token }) => token === secret)?.login;
  return login === undefined ? serve() : rateLimiter.apply(login, serve);
}

async function answer(
  c: Context<Env>,
  name: RouteName,
  { store, faults, reposDir, pagesUrl, pushListeners }: Parts,
): Promise<Response> {
  const route = ROUTES[name];
  const params: Record<string, string> = c.req.param();
  const logged = c.get("logged");
  logged.route = name;
  if (c.req.path.startsWith("/api/")) logged.body = parseJson(await c.req.text());

  const webUrl = pagesUrl ?? new URL(c.req.url).origin;
  const pushes: Push[] = [];
  const exchange = { request: c.req.raw, params, body: logged.body, reposDir, webUrl, pushes };
  const handle = async (state: StandInState): Promise<Response> => route.handle({ ...exchange, state });

  let served: Response | undefined;
  const serve = async (): Promise<Response> => {
    served = await (route.writes ? store.update(handle) : store.read().then(handle)).catch(refusalAsResponse);
    for (const push of pushes) for (const listener of pushListeners) await listener(push);
    return served;
  };

  const response = await faults.apply({
    route: name,
    repoName: await repoNameIn(params, store),
    body: logged.body,
    serve,
    cutConnection: () => c.env.incoming.socket.destroy(),
  });
  c.set("isFault", response !== served);
  return response;
}

async function repoNameIn({ owner, name, repoId }: Record<string, string>, store: Store): Promise<string | null> {
  if (name) return `${owner}/${name.replace(/\.git$/, "")}`;
  const repo = repoId && (await store.read()).repos.find(({ id }) => id === Number(repoId));
  return repo ? `${repo.owner}/${repo.name}` : null;
}

function parseJson(text: string): unknown {
  try {
    return text === "" ? undefined : JSON.parse(text);
  } catch {
    throw new Refusal(400, "Problems parsing JSON");
  }
}

function refusalAsResponse(error: unknown): Response {
  if (error instanceof Refusal) return error.toResponse();
  throw error;
}
