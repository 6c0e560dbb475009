import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { startStandInGitHub, type StandInGitHub } from "@/lib/sample/github/start";

/** A stand-in over a temporary folder, which `close` removes. */
export async function startTemporaryStandIn(): Promise<StandInGitHub> {
  const reposDir = await mkdtemp(path.join(tmpdir(), "stand-in-github-"));
  const standIn = await startStandInGitHub({ reposDir });
  return {
    ...standIn,
    async close() {
      await standIn.close();
      await rm(reposDir, { recursive: true, force: true });
    },
  };
}
