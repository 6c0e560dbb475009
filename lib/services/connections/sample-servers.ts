import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import path from "node:path";
import { publicUrl } from "@/lib/config/addresses";
import { homeDir } from "@/lib/config/home";
import { db } from "@/lib/db/client";
import type { GitHubConfig } from "@/lib/github/types";
import { modelConfigSchema, type ModelConfig } from "@/lib/model/config";
import { startStandInGitHub, type StandInGitHub, type StandInState } from "@/lib/sample/github";
import type { Persistence } from "@/lib/sample/github/store";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { sampleScript } from "@/lib/sample/sample-script";
import { seedSample } from "@/lib/sample/seed-sample";

const TURN_MS = 700;

export interface SampleServers {
  standIn: StandInGitHub;
  gitHub: GitHubConfig;
  model: ModelConfig;
}

// Next evaluates a module once per bundle, and they should all share one pair of servers.
const shared = globalThis as { controlCenterSamples?: Map<string, Promise<SampleServers>> };

/** Null for a real workspace. Each process starts its own servers on first use; what they received is kept in Postgres. */
export async function sampleServersOf(workspaceId: string): Promise<SampleServers | null> {
  const started = (shared.controlCenterSamples ??= new Map());
  const sample = await db().workspace.findFirst({ where: { id: workspaceId, isSample: true }, select: { slug: true } });
  if (!sample) return null;
  const servers = started.get(workspaceId) ?? startServers(workspaceId, sample.slug);
  started.set(workspaceId, servers);
  servers.catch(() => started.delete(workspaceId));
  return servers;
}

async function startServers(workspaceId: string, slug: string): Promise<SampleServers> {
  const reposDir = path.join(homeDir(), "sample", workspaceId);
  const where = { workspaceId };
  if (!existsSync(reposDir) || (await db().sampleState.count({ where })) === 0) {
    await db().sampleState.createMany({
      data: { workspaceId, state: await buildRepositories(reposDir) },
      skipDuplicates: true,
    });
  }
  const standIn = await startStandInGitHub({
    reposDir,
    pagesUrl: `${publicUrl()}/w/${slug}/received`,
    persistence: sampleState(workspaceId),
  });
  const token = (await standIn.state()).tokens[0]?.token ?? "";
  const { baseUrl } = await startScriptedModel(sampleScript(TURN_MS), { apiKey: token });
  return {
    standIn,
    gitHub: { apiUrl: standIn.apiUrl, credentials: { kind: "token", token } },
    model: modelConfigSchema.parse({ baseUrl, apiKey: token, model: SCRIPTED_MODEL }),
  };
}

/** Builds in a temporary folder and then renames it, since another process may be building the same repositories. */
async function buildRepositories(reposDir: string): Promise<StandInState> {
  await mkdir(path.dirname(reposDir), { recursive: true });
  const scratch = await mkdtemp(`${reposDir}-`);
  const builder = await startStandInGitHub({ reposDir: scratch });
  try {
    await seedSample(builder);
    await rename(scratch, reposDir).catch((error: unknown) => {
      if (!existsSync(reposDir)) throw error;
    });
    return await builder.state();
  } finally {
    await builder.close();
    await rm(scratch, { recursive: true, force: true });
  }
}

/** What a sample's stand-in GitHub has received. Each process runs a copy of the stand-in, and they all share this. */
export function sampleState(workspaceId: string): Persistence {
  const where = { workspaceId };
  return {
    load: async () => (await db().sampleState.findUnique({ where }))?.state,
    edit: (work) =>
      db().$transaction(async (tx) => {
        await tx.$executeRaw`SELECT FROM "SampleState" WHERE "workspaceId" = ${workspaceId} FOR UPDATE`;
        const saved = await tx.sampleState.findUnique({ where });
        return work(saved?.state, async (state) => void (await tx.sampleState.updateMany({ where, data: { state } })));
      }),
  };
}
