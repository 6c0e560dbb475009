import { verify } from "node:crypto";
import { z } from "zod";
import { notFound, Refusal } from "./replies";
import { reaches, type App, type Permissions, type Repo, type StandInState, type Token } from "./state";

export const ACTIONS_LOGIN = "github-actions[bot]";

export type Need = [name: keyof Permissions, level: "read" | "write"];

const Claims = z.object({ iss: z.coerce.number(), iat: z.number().int(), exp: z.number().int() });
const MAX_JWT_SECONDS = 600;

/** Null for an anonymous request. A wrong token is refused even where none is needed. */
export function authenticate(state: StandInState, secret: string | null): Token | null {
  if (secret === null) return null;
  const token = state.tokens.find((candidate) => candidate.token === secret);
  if (!token || (token.expiresAt && Date.parse(token.expiresAt) <= Date.now()))
    throw new Refusal(401, "Bad credentials");
  return token;
}

export function bearerOf(request: Request): string | null {
  return request.headers.get("authorization")?.replace(/^(bearer|token) /i, "") ?? null;
}

export function signedIn(caller: Token | null): Token {
  if (!caller) throw new Refusal(401, "Requires authentication");
  return caller;
}

export function authenticateApp(state: StandInState, request: Request): App {
  const [, header = "", payload = "", signature = ""] =
    /^bearer ([\w-]+)\.([\w-]+)\.([\w-]+)$/i.exec(request.headers.get("authorization") ?? "") ?? [];
  const undecodable = new Refusal(401, "A JSON web token could not be decoded");
  const claims = Claims.safeParse(decodeSegment(payload)).data;
  if (!claims || !z.object({ alg: z.literal("RS256") }).safeParse(decodeSegment(header)).success) throw undecodable;

  const app = state.apps.find((candidate) => candidate.id === claims.iss);
  if (!app) throw new Refusal(404, "Integration not found");
  const signed = Buffer.from(`${header}.${payload}`);
  if (!verify("sha256", signed, app.publicKey, Buffer.from(signature, "base64url"))) throw undecodable;

  const now = Date.now() / 1000;
  if (claims.iat > now) {
    throw new Refusal(
      401,
      "'Issued at' claim ('iat') must be an Integer representing the time that the assertion was issued",
    );
  }
  if (claims.exp > now + MAX_JWT_SECONDS)
    throw new Refusal(401, "'Expiration time' claim ('exp') is too far in the future");
  if (claims.exp <= now) {
    throw new Refusal(
      401,
      "'Expiration time' claim ('exp') must be a numeric value representing the future time at which the assertion expires",
    );
  }
  return app;
}

/** A private repository out of reach is a 404. Anyone may read a public one. */
export function authorize(caller: Token | null, repo: Repo, need: Need | null): void {
  const [name, level] = need ?? [];
  if (!repo.private && level !== "write") return;
  if (repo.private && !(caller && reaches(caller, repo))) throw notFound();

  const token = signedIn(caller);
  const scopes = repo.private ? ["repo"] : ["repo", "public_repo"];
  if (token.scopes && !token.scopes.some((scope) => scopes.includes(scope))) throw notFound();
  if (!name) return;

  const granted = reaches(token, repo) ? token.permissions[name] : undefined;
  if (granted === "write" || granted === level) return;
  throw new Refusal(
    403,
    `Resource not accessible by ${token.kind === "user" ? "personal access token" : "integration"}`,
    {
      headers: { "x-accepted-github-permissions": `${name}=${level}` },
    },
  );
}

function decodeSegment(segment: string): unknown {
  try {
    return JSON.parse(Buffer.from(segment, "base64url").toString());
  } catch {
    return null;
  }
}
