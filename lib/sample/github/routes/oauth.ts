import { createHash, randomBytes } from "node:crypto";
import { authenticate, bearerOf, signedIn } from "@/lib/sample/github/access";
import { cacheable, notFound } from "@/lib/sample/github/replies";
import { timestamp, type StandInState } from "@/lib/sample/github/state";
import type { Route } from "./route";

/** Stands for GitHub's own session: it holds the login of whoever uses the browser. */
const LOGIN_COOKIE = /(?:^|; )dotcom_user=([^;]+)/;
const USER_TOKEN_SECONDS = 8 * 3600;

type Client = StandInState["oauthClients"][number];

/** A private App exists only for its owner, or for the members of the organization that owns it. */
function isHiddenFrom(state: StandInState, { app }: Client, login: string): boolean {
  if (!app || app.isPublic) return false;
  const owner = state.apps.find(({ id }) => id === app.id)?.owner ?? "";
  return login !== owner && state.people.find((it) => it.login === login)?.organizations?.[owner] !== "active";
}

/** Asks nothing: a browser that is signed in agrees, and any other declines. */
export const authorizeOAuth: Route = {
  method: "GET",
  paths: ["/login/oauth/authorize"],
  writes: true,
  handle({ state, request }) {
    const query = new URL(request.url).searchParams;
    const client = state.oauthClients.find(({ clientId }) => clientId === query.get("client_id"));
    if (!client) throw notFound();
    const back = new URL(client.callbackUrl);
    const login = LOGIN_COOKIE.exec(request.headers.get("cookie") ?? "")?.[1];
    if (login && isHiddenFrom(state, client, login)) throw notFound();
    if (query.get("redirect_uri") !== client.callbackUrl) {
      back.searchParams.set("error", "redirect_uri_mismatch");
    } else if (login) {
      const code = randomBytes(10).toString("hex");
      const scopes = query.get("scope")?.split(" ") ?? [];
      client.codes.push({ code, login, scopes, challenge: query.get("code_challenge") });
      back.searchParams.set("code", code);
    } else {
      back.searchParams.set("error", "access_denied");
    }
    back.searchParams.set("state", query.get("state") ?? "");
    return new Response(null, { status: 302, headers: { location: back.href } });
  },
};

/** As on GitHub, a refusal comes inside a 200. */
export const createOAuthToken: Route = {
  method: "POST",
  paths: ["/login/oauth/access_token"],
  writes: true,
  async handle({ state, request }) {
    const form = new URLSearchParams(await request.text());
    const client = state.oauthClients.find(({ clientId }) => clientId === form.get("client_id"));
    if (client?.clientSecret !== form.get("client_secret"))
      return Response.json({ error: "incorrect_client_credentials" });
    if (form.get("grant_type") === "refresh_token") return refreshToken(state, client, form.get("refresh_token"));
    const grant = client.codes.find(({ code }) => code === form.get("code"));
    client.codes = client.codes.filter((other) => other !== grant);
    const proof = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    if (!grant || (grant.challenge ?? proof) !== proof) return Response.json({ error: "bad_verification_code" });

    return issueToken(state, client, grant);
  },
};

/** An App's token for a person has no scopes, and expires. It has the App's permissions, once that is installed. */
function issueToken(
  state: StandInState,
  client: Client,
  { login, scopes }: { login: string; scopes?: string[] },
): Response {
  const secret = (prefix: string): string => `${prefix}_${randomBytes(18).toString("hex")}`;
  const app = state.apps.find(({ id }) => id === client.app?.id);
  const token = secret(app ? "ghu" : "gho");
  const answer = { access_token: token, token_type: "bearer" };
  if (!app) {
    state.tokens.push({ token, kind: "user", login, permissions: {}, repos: [], scopes });
    return Response.json({ ...answer, scope: scopes?.join(",") ?? "" });
  }
  const refresh = { token: secret("ghr"), clientId: client.clientId };
  const expiresAt = timestamp(Date.now() + USER_TOKEN_SECONDS * 1000);
  const permissions = app.repos?.length === 0 ? {} : app.permissions;
  state.tokens.push({ token, kind: "user", login, permissions, repos: app.repos, expiresAt, refresh });
  return Response.json({ ...answer, scope: "", expires_in: USER_TOKEN_SECONDS, refresh_token: refresh.token });
}

/** Ends both old tokens. */
function refreshToken(state: StandInState, client: Client, token: string | null): Response {
  const old = state.tokens.find(({ refresh }) => refresh?.token === token && refresh.clientId === client.clientId);
  if (!old) return Response.json({ error: "bad_refresh_token" });
  state.tokens = state.tokens.filter((other) => other !== old);
  return issueToken(state, client, old);
}

export const listMemberships: Route = {
  method: "GET",
  paths: ["/api/v3/user/memberships/orgs"],
  writes: false,
  handle({ state, request }) {
    const { login, scopes, permissions } = signedIn(authenticate(state, bearerOf(request)));
    const maySee = scopes ? scopes.includes("read:org") : permissions.members !== undefined;
    const person = maySee ? state.people.find((it) => it.login === login) : undefined;
    const memberships = Object.entries(person?.organizations ?? {});
    return cacheable(
      request,
      memberships.map(([name, state]) => ({ state, organization: { login: name } })),
    );
  },
};
