import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { whileCurrent, type RunScope } from "@/lib/db/store/run-scope";
import { cloneDir } from "@/lib/git/clone-dir";
import { seeThrough } from "@/lib/outbound/deliver";
import { CODER_BRANCH_PREFIX, proposeChange } from "@/lib/outbound/propose-change";
import { redactReview } from "@/lib/outbound/redact-texts";
import type { HostWriter, Proposal } from "@/lib/ports/host-writer";
import { isBusy } from "@/lib/review/pass";
import { draftSchema, reword } from "@/lib/review/publish/draft";
import { inertBlocks } from "@/lib/review/publish/inert";
import { writeMarker } from "@/lib/review/publish/markers";
import { commentPages } from "@/lib/review/publish/pipeline-comment";
import { rewordingsOf } from "@/lib/review/publish/said";
import { unattendedDraft } from "@/lib/review/publish/selection";
import { plainLine } from "@/lib/review/report/plain";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { redact } from "@/lib/secrets/redact";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { callerOfActor } from "@/lib/services/members/caller-of-actor";
import { advanceNote, planNote } from "@/lib/services/publishing/notes";
import { advancePublication } from "@/lib/services/publishing/outbox";
import { addPass, lockSpaceOf } from "@/lib/services/reviews/add-pass";
import { loadSaid } from "@/lib/services/publishing/load-earlier";
import { previewPublication } from "@/lib/services/publishing/preview-publication";
import { publishSelection } from "@/lib/services/publishing/publish-selection";
import { storePull } from "@/lib/services/pulls/store-pull";
import { runUseCase } from "@/lib/services/run-use-case";
import { loadPolicy } from "@/lib/services/settings/policy";
import { loadPresentReview } from "./present-review";

const include = {
  repository: true,
  steps: true,
  pass: { omit: { plan: true, finalLedger: true } },
} satisfies Prisma.RunInclude;
type Row = Prisma.RunGetPayload<{ include: typeof include }>;

const NEVER_APPROVES = { selection: "consensus", approveOnShip: false } as const;

export function hostWriterOfRun(scope: RunScope): HostWriter {
  const load = (): Promise<Row> => db().run.findUniqueOrThrow({ where: { id: scope.runId }, include });
  return {
    comment: async (node, template, signal) => comment(scope, await load(), node, template, signal),
    publish: async (signal) => publish(await load(), signal),
    propose: async (proposal, signal) => propose(scope, await load(), proposal, signal),
  };
}

async function comment(
  scope: RunScope,
  run: Row,
  node: string,
  template: string,
  signal: AbortSignal,
): Promise<string> {
  const { repository, pullRequestId } = run;
  const own = run.pass && (await loadAssessment(db(), run.pass.id));
  const present = run.pass && (await loadPresentReview(db(), run.pass.id));
  if (!run.pass || !own || !present || !repository || !pullRequestId) throw new Error("A comment needs a pass.");
  const rewordings = rewordingsOf(present.assessment.findings, await loadSaid(db(), pullRequestId));
  const assessment = { ...present.assessment, findings: reword(present.assessment.findings, rewordings) };
  const steps = run.steps.map(async ({ node: id, text, output }) => [id, await redact(text ?? output ?? "")] as const);
  const pages = commentPages(template, {
    assessment: { ...assessment, ...(await redactReview(assessment)) },
    roles: own.coverage.reviewers.map(({ role }) => role),
    layout: (await loadPolicy(scope.workspaceId)).layout,
    walkthrough: run.pass.walkthrough && (await redact(run.pass.walkthrough)),
    inputs: runSettingsSchema.parse(run.settings).inputs,
    steps: Object.fromEntries(await Promise.all(steps)),
    pipeline: run.pipeline ?? "",
    headSha: run.pass.headSha,
    repositoryUrl: repository.htmlUrl,
  });
  if (run.dryRun) return pages.join("\n\n");

  const sender = (await (await gitHubFor(scope.workspaceId)).identity())?.login ?? "";
  for (const [page, text] of pages.entries()) {
    const prefix = `run.${run.id}.${node}.${page}.`;
    // Only one that GitHub refused is planned anew. Any other is on its way or there, from this attempt or an earlier one.
    const isOut = { OR: [{ ended: false }, { write: { state: { not: "planned" as const } } }] };
    const key =
      (await db().note.findFirst({ where: { pullRequestId, id: { startsWith: prefix }, ...isOut } }))?.id ??
      `${prefix}${scope.attempt}`;
    await whileCurrent(scope, (tx) =>
      planNote(tx, { pullRequestId, sender }, { kind: "comment", key, body: `${text}\n\n${writeMarker(key)}` }),
    );
    // The write's own workflow does the same, and goes on if this run is stopped.
    await seeThrough(() => advanceNote(key), signal);
    const problem = (await db().note.findUnique({ where: { id: key } }))?.problem;
    if (problem) throw new AppError("upstream", `The comment was not posted. ${problem}`);
  }
  return pages.join("\n\n");
}

async function publish({ pass: own, dryRun, actorId, pipeline }: Row, signal: AbortSignal): Promise<string> {
  if (!own || !actorId) throw new Error("Publishing needs a pass, and the member who started its run.");
  const passId = own.id;
  const caller = {
    ...(await callerOfActor(actorId)),
    token: { name: `pipeline ${pipeline}`, scopes: ["publish" as const] },
  };
  if (dryRun) {
    const assessment = await loadAssessment(db(), passId);
    const draft = draftSchema.parse(assessment ? unattendedDraft(assessment, NEVER_APPROVES) : {});
    const { writes, event } = await runUseCase(caller, previewPublication, { passId, draft });
    const texts = writes.flatMap((write) => [
      ...("body" in write ? [write.body] : []),
      ...(write.kind === "review" ? write.comments.map(({ path, line, body }) => `${path}:${line}\n\n${body}`) : []),
    ]);
    return [`One review, as ${event}.`, ...texts].join("\n\n---\n\n");
  }
  const { publicationId } = await runUseCase(caller, publishSelection, { passId, ...NEVER_APPROVES });
  await seeThrough(() => advancePublication(publicationId), signal);
  const { status, problem, writes } = await db().publication.findUniqueOrThrow({
    where: { id: publicationId },
    select: {
      status: true,
      problem: true,
      writes: { where: { position: 0 }, select: { url: true } },
    },
  });
  if (status !== "published")
    throw new AppError("upstream", `The review was not published. ${problem ?? `It was ${status}.`}`);
  return `Published: ${writes[0]?.url}`;
}

async function propose(scope: RunScope, run: Row, { edits, ...words }: Proposal, signal: AbortSignal): Promise<string> {
  const { id: runId, repository, issueNumber, baseSha: parentSha, baseRef: base } = run;
  if (!repository || !parentSha || !base) throw new Error("The coder has not checked its repository out.");
  const title = plainLine(words.title).replaceAll("@", "@\u200b");
  const closing = `Written by the coder agent of the Control Center pipeline \`${run.pipeline}\`.${issueNumber ? ` Closes #${issueNumber}.` : ""}`;
  const body = [...inertBlocks(words.body), closing].join("\n\n");
  const branch = branchOf(title, runId);
  const described = `### ${title}\n\n${body}`;
  if (run.dryRun) return `It would push \`${branch}\`, and open this draft against \`${base}\`.\n\n${described}`;

  // Known before GitHub has it, so that no trigger takes the pull request for someone else's.
  if ((await whileCurrent(scope, (tx) => tx.run.update({ where: { id: runId }, data: { branch } }))) === "stopped")
    return described;
  const draft = {
    cacheDir: cloneDir(repository.id),
    branch,
    base,
    parentSha,
    edits,
    title,
    body,
    date: run.createdAt,
    signal,
  };
  const pull = await storePull(
    repository.id,
    await proposeChange(await gitHubFor(scope.workspaceId), repository, draft),
  );
  await whileCurrent(scope, async (tx) => {
    const space = await lockSpaceOf(tx, pull.id);
    if (space.latest?.runId === runId) return;
    if (space.latest && isBusy(space.latest.status))
      throw new AppError("conflict", `${pull.htmlUrl} is open, and is being reviewed already.`);
    await addPass(tx, space, pull, {
      runId,
      level: runSettingsSchema.parse(run.settings).level,
    });
    await tx.run.update({ where: { id: runId }, data: { pullRequestId: pull.id, headSha: pull.headSha } });
  });
  return `Opened ${pull.htmlUrl} from \`${branch}\`.\n\n${described}`;
}

function branchOf(title: string, runId: string): string {
  const words = title.toLowerCase().match(/[a-z\d]+/g) ?? ["change"];
  return `${CODER_BRANCH_PREFIX}${words.join("-").slice(0, 40)}-${runId.slice(-8)}`;
}
