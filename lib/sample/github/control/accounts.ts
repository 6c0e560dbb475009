import { randomBytes } from "node:crypto";
import type { GitHubCredentials } from "@/lib/github/types";
import { ACTIONS_LOGIN } from "@/lib/sample/github/access";
import { registerApp } from "@/lib/sample/github/apps";
import type { Permissions, Token } from "@/lib/sample/github/state";
import type { Store } from "@/lib/sample/github/store";

interface Grant {
  /** By default, all that Control Center can use. */
  permissions?: Permissions;
  /** `owner/name` of each repository in reach; all by default, later ones included. */
  repos?: string[];
}

interface UserGrant extends Grant {
  /** Makes it a classic token. */
  scopes?: string[];
  /** A random one by default. */
  token?: string;
}

interface NewApp extends Grant {
  slug: string;
  owner?: string;
  tokenLifetimeSeconds?: number;
}

export interface StandInAccounts {
  /** Gives a token of that user; call it again for another. */
  addUser(login: string, grant?: UserGrant): Promise<string>;
  /** One that has all that GitHub offers such a token, unless `permissions` says less. Checks is not on offer. */
  addFineGrainedToken(login: string, permissions?: Omit<Permissions, "checks">): Promise<string>;
  /** An installation token as a workflow gets it: `GET /user` refuses it, and it may not approve. */
  addActionsToken(grant?: Grant): Promise<string>;
  /** Registers and installs an App. */
  addApp(app: NewApp): Promise<Extract<GitHubCredentials, { kind: "app" }>>;
  /** Installs every App on every repository. */
  installApps(): Promise<void>;
  /** Revokes every token of that login: `slug[bot]` for an App. */
  revokeTokens(login: string): Promise<void>;
}

const FINE_GRAINED_ACCESS: Permissions = {
  contents: "write",
  pull_requests: "write",
  actions: "read",
  statuses: "read",
  issues: "read",
};
const FULL_ACCESS: Permissions = { ...FINE_GRAINED_ACCESS, checks: "read" };

export function controlAccounts(store: Store): StandInAccounts {
  async function addToken(kind: Token["kind"], login: string, grant: UserGrant = {}): Promise<string> {
    const {
      permissions = FULL_ACCESS,
      repos = null,
      scopes,
      token = `stand-in-${randomBytes(16).toString("hex")}`,
    } = grant;
    await store.update((state) => state.tokens.push({ token, kind, login, permissions, repos, scopes }));
    return token;
  }

  return {
    addUser: (login, grant) => addToken("user", login, grant),
    addFineGrainedToken: (login, permissions = FINE_GRAINED_ACCESS) =>
      addToken("user", login, { permissions, token: `github_pat_${randomBytes(16).toString("hex")}` }),
    addActionsToken: (grant) => addToken("installation", ACTIONS_LOGIN, grant),
    addApp: ({ slug, owner = "acme", permissions = FULL_ACCESS, repos = null, tokenLifetimeSeconds = 3600 }) =>
      store.update(async (state) => {
        const { id, privateKey } = await registerApp(state, { slug, owner, permissions, repos, tokenLifetimeSeconds });
        return { kind: "app" as const, appId: String(id), privateKey };
      }),
    installApps: () => store.update((state) => state.apps.forEach((app) => void (app.repos = null))),
    revokeTokens: (login) =>
      store.update((state) => void (state.tokens = state.tokens.filter((token) => token.login !== login))),
  };
}
