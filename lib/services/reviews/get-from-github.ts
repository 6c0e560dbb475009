import { z } from "zod";
import type { CiResults, PullCommit } from "@/lib/github/types";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { defineQuery } from "@/lib/services/use-case";

/** The head that the page knows is part of the input so that a push makes it ask again. */
const atHeadSchema = pullAddressSchema.extend({ headSha: z.string() });

/** Brings our copy of the pull request up to date. A query, so that a slow GitHub holds up no command. */
export const syncPull = defineQuery({
  permission: "read",
  input: pullAddressSchema,
  async run(caller, address): Promise<null> {
    await refreshPull((await findPull(caller, address)).id);
    return null;
  },
});

export const getCommits = defineQuery({
  permission: "read",
  input: atHeadSchema,
  async run(caller, address): Promise<PullCommit[]> {
    const { repository, number } = await findPull(caller, address);
    const gitHub = await gitHubFor(caller.workspaceId);
    return gitHub.listCommits({ owner: repository.owner, name: repository.name, number });
  },
});

export const getChecks = defineQuery({
  permission: "read",
  input: atHeadSchema,
  async run(caller, address): Promise<CiResults> {
    const { repository, headSha } = await findPull(caller, address);
    const gitHub = await gitHubFor(caller.workspaceId);
    return gitHub.listChecks({ owner: repository.owner, name: repository.name }, headSha);
  },
});
