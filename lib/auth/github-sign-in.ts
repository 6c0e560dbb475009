import { betterAuth } from "better-auth/minimal";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { logger } from "@/lib/config/logger";
import { webUrlOf } from "@/lib/github/github-url";
import { redeemCode } from "@/lib/github/oauth";
import { readGitHubPerson } from "@/lib/github/person";
import { admitFromGitHub, GITHUB_PROVIDER } from "@/lib/services/members/admit-from-github";
import { readSignInClient, type SignInClient } from "@/lib/services/members/sign-in-client";
import { sharedOptions } from "./auth";
import { unconfinedUserOf } from "./resolve-caller";

export type SignInProblem = "github-off" | "github-denied" | "github-failed" | "not-invited" | "other-account";

/** Where to redirect the browser, and the `Set-Cookie` values to send with the redirect. */
export interface Redirect {
  location: string;
  cookies: string[];
}

type Admit = (accessToken: string) => Promise<{ id: string; email: string; name: string; emailVerified: true } | null>;

/** Made for each request, since the client can change in Settings. better-auth's own GitHub provider knows no other host. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- better-auth derives its API from the options
function gitHubAuth(client: SignInClient, admit: Admit = async () => null) {
  const webUrl = webUrlOf(client.apiUrl);
  return betterAuth({
    ...sharedOptions(),
    logger: { log: (_level, message) => logger.debug(message) },
    // GitHub's token serves once, to ask who this is, and is not kept.
    account: { updateAccountOnSignIn: false, accountLinking: { enabled: false }, storeStateStrategy: "cookie" },
    plugins: [
      genericOAuth({
        config: [
          {
            providerId: GITHUB_PROVIDER,
            clientId: client.clientId,
            clientSecret: client.secret(),
            authorizationUrl: `${webUrl}/login/oauth/authorize`,
            // better-auth's own request would go past the proxy.
            getToken: async (grant) => ({ accessToken: await tokenFor(client, grant) }),
            scopes: ["read:org"],
            disableSignUp: true,
            getUserInfo: async ({ accessToken }) => (accessToken ? admit(accessToken) : null),
          },
        ],
      }),
    ],
  });
}

async function tokenFor(
  client: SignInClient,
  { code, redirectURI, codeVerifier }: { code: string; redirectURI: string; codeVerifier?: string },
): Promise<string | undefined> {
  try {
    return (await redeemCode(client, { code, redirectUri: redirectURI, verifier: codeVerifier }))?.token;
  } catch (err) {
    // better-auth keeps the cause to itself.
    logger.warn({ err }, "A sign-in with GitHub failed");
    throw err;
  }
}

export function startGitHubSignIn(headers: Headers): Promise<Redirect> {
  return withClient(async (client) => {
    const { response, headers: sent } = await gitHubAuth(client).api.signInSocial({
      body: { provider: GITHUB_PROVIDER, callbackURL: "/" },
      headers,
      returnHeaders: true,
    });
    return response.url ? { location: response.url, cookies: sent.getSetCookie() } : refused("github-failed");
  });
}

/** Takes GitHub's answer. Someone who is signed in already links the account to themselves. */
export function finishGitHubSignIn(query: URLSearchParams, headers: Headers): Promise<Redirect> {
  return withClient(async (client) => {
    const current = await unconfinedUserOf(headers);
    let problem: SignInProblem = query.get("error") === "access_denied" ? "github-denied" : "github-failed";
    const { api } = gitHubAuth(client, async (accessToken) => {
      const person = await readGitHubPerson(client.apiUrl, accessToken);
      const outcome = await admitFromGitHub(person, current?.id ?? null);
      if ("refusal" in outcome) problem = outcome.refusal;
      return "user" in outcome
        ? { id: person.accountId, email: outcome.user.email, name: outcome.user.name, emailVerified: true }
        : null;
    });
    const answer = await api.callbackOAuth({
      method: "GET",
      params: { id: GITHUB_PROVIDER },
      query: Object.fromEntries(query),
      headers,
      asResponse: true,
    });
    const cookies = answer.headers.getSetCookie();
    return answer.headers.get("location") === "/" ? { location: "/", cookies } : { ...refused(problem), cookies };
  });
}

async function withClient(work: (client: SignInClient) => Promise<Redirect>): Promise<Redirect> {
  try {
    const client = await readSignInClient();
    return client ? await work(client) : refused("github-off");
  } catch (err) {
    logger.warn({ err }, "A sign-in with GitHub failed");
    return refused("github-failed");
  }
}

function refused(problem: SignInProblem): Redirect {
  return { location: `/sign-in?error=${problem}`, cookies: [] };
}
