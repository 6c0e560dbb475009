import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { findingEditSchema } from "@/lib/review/finding";
import { targetOf } from "@/lib/review/graph";
import { inputsFor } from "@/lib/review/pipelines/definition";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { startPipeline, type NewPipelineRun, type StartedRun } from "@/lib/services/reviews/start-pipeline";
import { requireModel } from "@/lib/services/runs/require-model";
import { reviewablePull, runningReview } from "@/lib/services/reviews/start-review";
import { reviewOptionsSchema } from "@/lib/services/runs/settings";
import { findRepository } from "@/lib/services/repositories";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { findPipeline } from "./find-pipeline";
import { requireRightToWrite } from "./require-right-to-write";

const inputSchema = z.object({
  pipeline: z.string(),
  pullRequestId: z.string().optional(),
  /** For a coder: the repository, and where the ticket comes from if it is not among the inputs. */
  repositoryId: z.string().optional(),
  issueNumber: z.int32().positive().optional(),
  findingId: z.string().optional(),
  inputs: z.record(z.string(), z.string().max(100_000)).default({}),
  level: reviewOptionsSchema.shape.level,
  dryRun: z.boolean().default(false),
});
type Input = z.infer<typeof inputSchema>;

export const runPipeline = defineCommand({
  permission: "review",
  input: inputSchema,
  async run(caller, input): Promise<StartedRun> {
    const pipeline = await findPipeline(caller.workspaceId, input.pipeline);
    if (!input.dryRun) await requireRightToWrite(caller, pipeline);
    const { inputs, ...target } = await TARGETS[targetOf(pipeline.graph)](caller, input);
    const options = { level: input.level, scope: "changes" } as const;
    const started = await startPipeline(caller, {
      ...target,
      pipeline,
      options,
      inputs: inputsFor(pipeline, inputs ?? {}),
      dryRun: input.dryRun,
    });
    if (target.alone && started.status === "already_running")
      throw new AppError("conflict", `${pipeline.name} is running already.`);
    return started;
  },
});

type Target = Pick<NewPipelineRun, "repositoryId" | "pull" | "inputs" | "issueNumber" | "alone">;

const TARGETS = { pull: onPull, repository: onTicket, workspace: onWorkspace };

async function onWorkspace({ workspaceId }: Caller, { inputs }: Input): Promise<Target> {
  await requireModel(workspaceId);
  return { repositoryId: null, pull: null, inputs, alone: true };
}

async function onPull(caller: Caller, { pullRequestId, inputs }: Input): Promise<Target> {
  if (!pullRequestId) throw new AppError("invalid", "Choose the pull request to run it on.");
  await runningReview(caller, pullRequestId);
  const pull = await reviewablePull(caller, pullRequestId);
  return { repositoryId: pull.repositoryId, pull, inputs };
}

async function onTicket(caller: Caller, { repositoryId, issueNumber, findingId, inputs }: Input): Promise<Target> {
  await requireModel(caller.workspaceId);
  if (findingId) {
    const finding = await db().filing.findFirst({
      where: { id: findingId, space: { pullRequest: { repository: { workspaceId: caller.workspaceId } } } },
      include: {
        space: { include: { pullRequest: true } },
        placements: { orderBy: { pass: { number: "desc" } }, take: 1 },
      },
    });
    if (!finding) throw new AppError("not_found", "There is no such finding in this workspace.");
    const { path, originalCode } = finding.placements[0] ?? {};
    const { title, body } = { ...finding, ...findingEditSchema.nullable().parse(finding.edit) };
    const ticket = [title, body, path && `In ${path}:`, originalCode].filter(Boolean).join("\n\n");
    return { repositoryId: finding.space.pullRequest.repositoryId, pull: null, inputs: { ...inputs, ticket } };
  }
  if (!repositoryId) throw new AppError("invalid", "Choose the repository to work on.");
  const repository = await findRepository(caller, repositoryId);
  if (!issueNumber) return { repositoryId, pull: null, inputs };
  const { title, body } = await (await gitHubFor(caller.workspaceId)).getIssue(repository, issueNumber);
  return { repositoryId, issueNumber, pull: null, inputs: { ...inputs, ticket: `${title}\n\n${body}` } };
}
