import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { gitHubConfigFromEnvironment } from "@/lib/github/from-environment";
import { GITHUB_COM_API_URL } from "@/lib/github/github-url";
import { modelConfigFromEnvironment } from "@/lib/model/from-environment";
import { defineQuery } from "@/lib/services/use-case";
import { environmentOf, type Environment } from "./environment-of";
import { readSavedGitHub, type GitHubSettings } from "./github-for";
import { readFurtherEndpoints, readSavedModel, type ModelSettings } from "./model-config-for";
import type { SavedConnection } from "./saved-connection";

/** A connection as the browser may see it: whether it has a secret, never the secret. */
export interface ShownConnection<Settings> {
  /** Where the connection in force comes from; null when there is none. */
  source: "settings" | "environment" | null;
  /** Null without a source, and when the environment's are not valid. */
  settings: Settings | null;
  hasSecret: boolean;
  /** The environment has a connection too, which the saved one hides. */
  hidesEnvironment: boolean;
  problem: string | null;
}

export interface Connections {
  gitHub: ShownConnection<GitHubSettings>;
  model: ShownConnection<ModelSettings>;
  /** Model endpoints beside the default one. */
  endpoints: (ShownConnection<ModelSettings> & { name: string; usedBy: string[] })[];
}

type FromEnvironment<Settings> = Pick<SavedConnection<Settings>, "settings" | "hasSecret"> | null;

export const getConnections = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId }): Promise<Connections> {
    const [environment, gitHub, model, endpoints] = await Promise.all([
      environmentOf(workspaceId),
      readSavedGitHub(workspaceId),
      readSavedModel(workspaceId),
      readFurtherEndpoints(workspaceId),
    ]);
    return {
      gitHub: show(gitHub, () => gitHubInEnvironment(environment)),
      model: show(model, () => modelInEnvironment(environment)),
      endpoints: endpoints.map(({ saved, ...endpoint }) => ({
        ...endpoint,
        ...show(saved, () => null),
      })),
    };
  },
});

function show<Settings>(
  saved: SavedConnection<Settings> | null,
  readEnvironment: () => FromEnvironment<Settings>,
): ShownConnection<Settings> {
  const environment = attempt(readEnvironment);
  const inEnvironment = environment.value !== null || environment.problem !== null;
  const { settings = null, hasSecret = false } = saved ?? environment.value ?? {};
  if (!saved) {
    const source = inEnvironment ? "environment" : null;
    return { source, settings, hasSecret, hidesEnvironment: false, problem: environment.problem };
  }
  const { problem } = attempt(saved.secret);
  return { source: "settings", settings, hasSecret, hidesEnvironment: inEnvironment, problem };
}

function attempt<Value>(read: () => Value | null): { value: Value | null; problem: string | null } {
  try {
    return { value: read(), problem: null };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { value: null, problem: error.message };
  }
}

function gitHubInEnvironment(environment: Environment): FromEnvironment<GitHubSettings> {
  const { apiUrl, credentials } = gitHubConfigFromEnvironment(environment);
  const hasSecret = credentials.kind !== "anonymous";
  if (!hasSecret && apiUrl === GITHUB_COM_API_URL) return null;
  return { settings: { apiUrl, kind: credentials.kind, appId: "" }, hasSecret };
}

function modelInEnvironment(environment: Environment): FromEnvironment<ModelSettings> {
  const config = modelConfigFromEnvironment(environment);
  if (!config) return null;
  const { apiKey, ...settings } = config;
  return { settings, hasSecret: apiKey !== null };
}
