import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { createGitHub } from "@/lib/github/create-github";
import { gitHubConfigFromEnvironment } from "@/lib/github/from-environment";
import type { GitHub } from "@/lib/github/github";
import type { GitHubConfig } from "@/lib/github/types";
import { environmentOf } from "./environment-of";
import { sampleServersOf } from "./sample-servers";
import { readConnection, type SavedConnection } from "./saved-connection";

export const gitHubSettingsSchema = z.object({
  apiUrl: z.string(),
  kind: z.enum(["anonymous", "token", "app"]),
  appId: z.string().default(""),
});
export type GitHubSettings = z.infer<typeof gitHubSettingsSchema>;

const clients = new Map<string, { config: GitHubConfig; client: GitHub }>();

/** The same client for as long as the connection is unchanged, since it caches an App's tokens. */
export async function gitHubFor(workspaceId: string): Promise<GitHub> {
  const config = await gitHubConfigFor(workspaceId);
  const known = clients.get(workspaceId);
  if (known && isDeepStrictEqual(known.config, config)) return known.client;
  const client = createGitHub(config);
  clients.set(workspaceId, { config, client });
  return client;
}

/** A saved connection replaces the environment's as a whole. With neither, it is github.com, read anonymously. */
export async function gitHubConfigFor(workspaceId: string): Promise<GitHubConfig> {
  const sample = await sampleServersOf(workspaceId);
  if (sample) return sample.gitHub;
  const saved = await readSavedGitHub(workspaceId);
  return saved
    ? toGitHubConfig(saved.settings, saved.secret())
    : gitHubConfigFromEnvironment(await environmentOf(workspaceId));
}

export function readSavedGitHub(workspaceId: string): Promise<SavedConnection<GitHubSettings> | null> {
  return readConnection(workspaceId, "github", gitHubSettingsSchema);
}

export function toGitHubConfig({ apiUrl, kind, appId }: GitHubSettings, secret: string | null): GitHubConfig {
  if (kind === "anonymous" || secret === null) return { apiUrl, credentials: { kind: "anonymous" } };
  return { apiUrl, credentials: kind === "app" ? { kind, appId, privateKey: secret } : { kind, token: secret } };
}
