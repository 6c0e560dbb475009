import { gitHubConfigFromEnvironment } from "@/lib/github/from-environment";
import { testGitHub } from "@/lib/github/test-connection";
import type { GitHubConfig, RepoRef } from "@/lib/github/types";
import type { ModelConfig } from "@/lib/model/config";
import { hasModelInEnvironment, modelConfigFromEnvironment } from "@/lib/model/from-environment";
import { testModel } from "@/lib/agents/test-model";
import { gitHubSettingsSchema, toGitHubConfig } from "@/lib/services/connections/github-for";
import { modelSettingsSchema } from "@/lib/services/connections/model-config-for";
import { DEFAULT_NAME, parseConnection } from "@/lib/services/connections/saved-connection";
import { checkFetch } from "./check-fetch";
import { diagnose, type Diagnosis, type Outcome } from "./diagnosis";
import type { SavedSettings, WorkspaceConnection } from "./saved-settings";

/** Contacts only the servers that someone configured, and github.com is no exception. */
export function diagnoseGitHub({ connections, repositories }: SavedSettings): Promise<Diagnosis>[] {
  const saved = connections
    .filter(({ kind }) => kind === "github")
    .map((row) =>
      diagnose(`GitHub (${placeOf(row)})`, () => {
        const { settings, secret } = parseConnection(row, gitHubSettingsSchema);
        const repo = repositories.find(({ workspaceId }) => workspaceId === row.workspaceId);
        return checkGitHub(toGitHubConfig(settings, secret()), repo);
      }),
    );
  const inEnvironment = isAnySet("GH_TOKEN", "GITHUB_TOKEN", "GITHUB_API_URL");
  if (!inEnvironment && saved.length > 0) return saved;
  const repo = repositories.find(
    ({ workspaceId, workspace }) =>
      workspace.usesEnvironment && !connections.some((row) => row.kind === "github" && row.workspaceId === workspaceId),
  );
  const fromEnvironment = diagnose("GitHub", async () =>
    inEnvironment ? checkGitHub(gitHubConfigFromEnvironment(process.env), repo) : notConnected("GH_TOKEN"),
  );
  return [fromEnvironment, ...saved];
}

export function diagnoseModels(connections: WorkspaceConnection[]): Promise<Diagnosis>[] {
  const saved = connections
    .filter(({ kind }) => kind === "model")
    .map((row) =>
      diagnose(`Model (${placeOf(row)})`, () => {
        const { settings, secret } = parseConnection(row, modelSettingsSchema);
        return checkModel({ ...settings, apiKey: secret() });
      }),
    );
  if (!hasModelInEnvironment(process.env) && saved.length > 0) return saved;
  const fromEnvironment = diagnose("Model", async () => {
    const config = modelConfigFromEnvironment(process.env);
    return config ? checkModel(config) : notConnected("OPENAI_API_KEY, ANTHROPIC_API_KEY or OPENAI_BASE_URL");
  });
  return [fromEnvironment, ...saved];
}

async function checkGitHub(config: GitHubConfig, repo: RepoRef | undefined): Promise<Outcome> {
  const { identity, warning } = await testGitHub(config);
  const { state, detail } = await checkFetch(config, repo);
  const answer = `${config.apiUrl} ${identity ? `knows you as ${identity.login}` : "answers"}. ${detail}`;
  return warning ? { state: "note", detail: `${answer} ${warning}` } : { state, detail: answer };
}

async function checkModel(config: ModelConfig): Promise<Outcome> {
  const { model } = await testModel(config);
  return { state: "ok", detail: `${model} at ${new URL(config.baseUrl).host} made a tool call.` };
}

function notConnected(variables: string): Outcome {
  return { state: "note", detail: `Not set up. Set ${variables}, or connect it under Settings → Connections.` };
}

function isAnySet(...names: string[]): boolean {
  return names.some((name) => process.env[name]?.trim());
}

function placeOf({ workspace, name }: WorkspaceConnection): string {
  return name === DEFAULT_NAME ? workspace.slug : `${workspace.slug}, ${name}`;
}
