import { z } from "zod";
import { GitHubError } from "./github-error";
import { graphqlUrlOf } from "./github-url";
import { webUrl } from "./responses";
import type { Transport } from "./transport";
import type { GitHubConfig, Identity } from "./types";

export interface Account {
  identity: Identity;
  /** Only a classic token tells its scopes. */
  scopes?: string[];
  app?: { permissions: Record<string, string>; installations: number | undefined; owner?: string; htmlUrl?: string };
}

const AppResponse = z.object({
  slug: z.string(),
  permissions: z.record(z.string(), z.string()).default({}),
  owner: z.object({ login: z.string().optional() }).nullish(),
  html_url: webUrl.optional(),
  installations_count: z.number().optional(),
});
const UserResponse = z.object({ login: z.string() });
const ViewerResponse = z.object({ data: z.object({ viewer: UserResponse }) });

const action = "say who is signed in";

export async function readAccount(config: GitHubConfig, transport: Transport, token: string): Promise<Account> {
  if (config.credentials.kind === "app") return readApp(transport, token);
  try {
    const whenMissing = `${config.apiUrl} is not the root of GitHub's API. Check the GitHub address.`;
    const user = await transport.read({ action, whenMissing, url: "/user", schema: UserResponse }, token);
    const scopes = user.header("x-oauth-scopes")?.split(/,\s*/);
    return { identity: { kind: "user", login: user.data.login }, scopes };
  } catch (error) {
    if (!(error instanceof GitHubError && /by integration/.test(error.message))) throw error;
    return readInstallation(config, transport, token);
  }
}

async function readApp(transport: Transport, jwt: string): Promise<Account> {
  const whenMissing = "GitHub knows no App with that id. Check the App id, and the GitHub address.";
  const { data } = await transport.read({ action, whenMissing, url: "/app", schema: AppResponse }, jwt);
  return {
    identity: botNamed(data.slug),
    app: {
      permissions: data.permissions,
      installations: data.installations_count,
      owner: data.owner?.login,
      htmlUrl: data.html_url,
    },
  };
}

/** REST will not name the owner of an installation token, such as the one Actions provides. GraphQL does. */
async function readInstallation({ apiUrl }: GitHubConfig, transport: Transport, token: string): Promise<Account> {
  const body = { query: "{ viewer { login } }" };
  const reply = await transport.read(
    { action, method: "POST", url: graphqlUrlOf(apiUrl), body, schema: ViewerResponse },
    token,
  );
  return { identity: botNamed(reply.data.data.viewer.login) };
}

function botNamed(slug: string): Identity {
  return { kind: "app", login: slug.endsWith("[bot]") ? slug : `${slug}[bot]` };
}
