import { randomBytes } from "node:crypto";
import { crc32 } from "node:zlib";
import { z } from "zod";
import { authenticate, authenticateApp, bearerOf, signedIn } from "@/lib/sample/github/access";
import { cacheable, notFound, paged, Refusal } from "@/lib/sample/github/replies";
import { Permissions, reaches, timestamp, type Person, type Token } from "@/lib/sample/github/state";
import { findRepo, parseBody, userJson, type Exchange, type Route } from "./route";

const TokenRequest = z.object({ repositories: z.array(z.string()).optional(), permissions: Permissions.optional() });

function get(path: string | string[], handle: Route["handle"]): Route {
  return { method: "GET", paths: [path].flat().map((each) => `/api/v3${each}`), writes: false, handle };
}

function callerOf({ state, request }: Exchange): Token {
  return signedIn(authenticate(state, bearerOf(request)));
}

export const getMeta = get("/meta", ({ request }) => cacheable(request, { verifiable_password_authentication: false }));

export const getUser = get("/user", (exchange) => {
  const { kind, login, scopes } = callerOf(exchange);
  if (kind === "installation") throw new Refusal(403, "Resource not accessible by integration");
  const id = exchange.state.people.find((person) => person.login === login)?.id ?? crc32(login) >>> 1;
  return cacheable(exchange.request, { ...userJson(login), id }, scopes && { "x-oauth-scopes": scopes.join(", ") });
});

export const getApp = get("/app", ({ state, request, webUrl }) => {
  const { id, slug, owner, permissions, repos } = authenticateApp(state, request);
  return cacheable(request, {
    id,
    slug,
    permissions,
    owner: userJson(owner),
    html_url: `${webUrl}/github-apps/${slug}`,
    installations_count: repos?.length === 0 ? 0 : 1,
  });
});

export const getInstallation = get(
  ["/repos/:owner/:name/installation", "/repositories/:repoId/installation"],
  (exchange) => {
    const app = authenticateApp(exchange.state, exchange.request);
    if (!reaches(app, findRepo(exchange))) throw notFound();
    return cacheable(exchange.request, { id: app.installationId, app_id: app.id, permissions: app.permissions });
  },
);

export const getOrganizationInstallation = get("/orgs/:org/installation", ({ state, request, params }) => {
  const app = authenticateApp(state, request);
  if (app.owner.toLowerCase() !== params.org?.toLowerCase()) throw notFound();
  return cacheable(request, { id: app.installationId, app_id: app.id, permissions: app.permissions });
});

export const getUserById = get("/user/:id{[0-9]+}", ({ state, request, params }) => {
  const person = state.people.find(({ id }) => String(id) === params.id);
  if (!person) throw notFound();
  return cacheable(request, { ...userJson(person.login), id: person.id });
});

function membershipOf({ params }: Exchange, person: Person | undefined): string | undefined {
  const standings = Object.entries(person?.organizations ?? {});
  return standings.find(([name]) => name.toLowerCase() === params.org?.toLowerCase())?.[1];
}

function seesMembers(exchange: Exchange): boolean {
  const { kind, login, scopes, permissions } = callerOf(exchange);
  const own = exchange.state.people.find((person) => person.login === login);
  const isAllowed = scopes ? scopes.includes("read:org") : permissions.members !== undefined;
  return isAllowed && (kind === "installation" || membershipOf(exchange, own) === "active");
}

/** Nobody's membership is public here, so an outsider gets an empty list. */
export const listMembers = get("/orgs/:org/members", (exchange) => {
  const members = exchange.state.people.filter(
    (it) => seesMembers(exchange) && membershipOf(exchange, it) === "active",
  );
  return paged(
    exchange,
    members.map(({ id, login }) => ({ ...userJson(login), id })),
  );
});

export const listTeamMembers = get("/orgs/:org/teams/:slug/members", (exchange) => {
  if (!seesMembers(exchange)) throw notFound();
  const team = `${exchange.params.org}/${exchange.params.slug}`.toLowerCase();
  const members = exchange.state.people.filter(({ teams }) => teams?.includes(team));
  return paged(
    exchange,
    members.map(({ id, login }) => ({ ...userJson(login), id })),
  );
});

export const getMembership = get("/orgs/:org/memberships/:login", (exchange) => {
  if (!seesMembers(exchange))
    throw new Refusal(403, `You must be a member of ${exchange.params.org} to see membership information.`);
  const state = membershipOf(
    exchange,
    exchange.state.people.find(({ login }) => login === exchange.params.login),
  );
  if (!state) throw notFound();
  return cacheable(exchange.request, { state });
});

export const createInstallationToken: Route = {
  method: "POST",
  paths: ["/api/v3/app/installations/:id/access_tokens"],
  writes: true,
  handle({ state, request, params, body }) {
    const app = authenticateApp(state, request);
    if (params.id !== String(app.installationId)) throw notFound();

    const { repositories, permissions = app.permissions } = parseBody(TokenRequest, body);
    if (Object.keys(permissions).some((name) => name !== "metadata" && !(name in app.permissions)))
      throw new Refusal(422, "The permissions requested are not granted to this installation.");
    const asked = repositories?.map((name) => name.toLowerCase());
    const repos = state.repos.filter(
      (repo) => reaches(app, repo) && (asked?.includes(repo.name.toLowerCase()) ?? true),
    );
    if (asked?.some((name) => !repos.some((repo) => repo.name.toLowerCase() === name))) {
      throw new Refusal(
        422,
        "There is at least one repository that does not exist or is not accessible to the parent installation.",
      );
    }

    const token: Token = {
      token: `ghs_${app.id}_${randomBytes(48).toString("base64url")}`,
      kind: "installation",
      login: `${app.slug}[bot]`,
      permissions,
      repos: repos.map((repo) => `${repo.owner}/${repo.name}`),
      expiresAt: timestamp(Date.now() + app.tokenLifetimeSeconds * 1000),
    };
    state.tokens = [
      ...state.tokens.filter(({ expiresAt, refresh }) => refresh || !expiresAt || expiresAt > timestamp()),
      token,
    ];
    return Response.json({ token: token.token, expires_at: token.expiresAt, permissions }, { status: 201 });
  },
};
