CREATE TYPE "PublishState" AS ENUM ('awaiting_approval', 'publishing', 'completed');
CREATE TYPE "RunKind" AS ENUM ('pipeline', 'panel', 'replay', 'arena', 'question');

-- Every run takes its kind, status and origin from the row that had them.

ALTER TABLE "Run"
  ADD COLUMN "kind" "RunKind",
  ADD COLUMN "status" "RunStatus" NOT NULL DEFAULT 'queued',
  ADD COLUMN "problem" TEXT,
  ADD COLUMN "startedBy" TEXT,
  ADD COLUMN "actorId" TEXT,
  ADD COLUMN "viaToken" TEXT,
  ADD COLUMN "parentId" TEXT,
  ADD COLUMN "finishedAt" TIMESTAMP(3),
  ADD COLUMN "pipeline" TEXT,
  ADD COLUMN "version" INTEGER,
  ADD COLUMN "dryRun" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "trigger" TEXT,
  ADD COLUMN "repositoryId" TEXT,
  ADD COLUMN "pullRequestId" TEXT,
  ADD COLUMN "headSha" TEXT,
  ADD COLUMN "issueNumber" INTEGER,
  ADD COLUMN "baseRef" TEXT,
  ADD COLUMN "baseSha" TEXT,
  ADD COLUMN "branch" TEXT,
  ALTER COLUMN "graph" DROP NOT NULL;

UPDATE "Run" r SET kind = 'pipeline', status = p.status, problem = p.problem, "startedBy" = a.name, "actorId" = a.id,
  "viaToken" = p."viaToken", "createdAt" = p."createdAt", "finishedAt" = p."finishedAt", pipeline = p.pipeline,
  version = p.version, "dryRun" = p."dryRun", trigger = p.trigger, "repositoryId" = p."repositoryId",
  "pullRequestId" = p."pullRequestId", "headSha" = p."headSha", "issueNumber" = p."issueNumber", "baseRef" = p."baseRef",
  "baseSha" = p."baseSha", branch = p.branch
FROM "PipelineRun" p JOIN "Actor" a ON a.id = p."startedById" WHERE p."runId" = r.id;

UPDATE "Run" r SET kind = 'panel', problem = p.problem, "startedBy" = p."requestedBy",
  status = CASE p.status WHEN 'running' THEN 'queued' ELSE p.status::text END::"RunStatus"
FROM "Panel" p WHERE p."runId" = r.id;

UPDATE "Run" r SET kind = 'arena', problem = a.problem,
  status = CASE a.status WHEN 'running' THEN 'queued' ELSE a.status::text END::"RunStatus",
  "startedBy" = (
    SELECT actor.name FROM "Event" e JOIN "Actor" actor ON actor.id = e."actorId"
    WHERE e."subjectId" = a."candidateId" AND e.type = 'candidate.arena_started' ORDER BY e."createdAt" DESC LIMIT 1
  )
FROM "Arena" a WHERE a."runId" = r.id;

-- The replay of `evolution` shares the run of that pipeline.
UPDATE "Run" r SET kind = 'replay', "startedBy" = p."requestedBy", "parentId" = p."parentRunId", "finishedAt" = p."endedAt",
  problem = CASE WHEN failed THEN coalesce(p.result ->> 'reason', p.result ->> 'summary') END,
  status = CASE
    WHEN failed THEN 'failed' WHEN p."endedAt" IS NOT NULL THEN 'finished'
    WHEN p."parentRunId" IS NULL THEN 'queued' ELSE 'running'
  END::"RunStatus"
FROM "Replay" p, LATERAL (
  SELECT p.result ->> 'status' = 'blocked' AND p.proof ->> 'label' IS DISTINCT FROM 'not_reproduced' AS failed
) outcome
WHERE p."runId" = r.id AND r.kind IS NULL;

-- The bot's own workflow answers a question from GitHub, and carries on as it is.
UPDATE "Question" q SET problem = 'The bot gave up on it.'
WHERE "onGitHub" AND answer IS NULL AND problem IS NULL
  AND NOT EXISTS (SELECT FROM "BotEvent" WHERE id = q.id AND "handledAt" IS NULL);

UPDATE "Run" r SET kind = 'question', problem = q.problem, "startedBy" = q."askedBy",
  status = CASE
    WHEN q.answer IS NOT NULL THEN 'finished' WHEN q.problem IS NOT NULL THEN 'failed'
    WHEN q."onGitHub" THEN 'running' ELSE 'queued'
  END::"RunStatus"
FROM "Question" q WHERE q."runId" = r.id;

-- A question can now have several attempts, and its conversation is found by the attempt.
UPDATE "AgentRun" a SET id = r.id || '-' || r.attempt
FROM "Run" r WHERE r.id = a.id AND r.kind = 'question' AND r.status IN ('queued', 'running');

-- A run whose subject is gone, such as an arena that a newer one replaced, still counts for what it spent.
UPDATE "Run" SET status = 'finished',
  kind = coalesce(substring(id FROM '^(panel|replay|question)-'), 'arena')::"RunKind"
WHERE kind IS NULL;

UPDATE "Run" r SET graph = NULL, "startedBy" = coalesce("startedBy", 'Control Center'),
  status = CASE WHEN status = 'failed' AND problem LIKE 'Cancelled by %' THEN 'cancelled' ELSE status END,
  "finishedAt" = CASE WHEN status IN ('finished', 'failed') THEN
    coalesce("finishedAt", (SELECT max(a."finishedAt") FROM "AgentRun" a WHERE a."runId" = r.id), "createdAt")
  END
WHERE kind <> 'pipeline';

ALTER TABLE "Run" ALTER COLUMN "kind" SET NOT NULL, ALTER COLUMN "startedBy" SET NOT NULL;

-- A pass keeps only what follows its verdict.

DROP TRIGGER check_due ON "Pass";
ALTER TABLE "Pass" ADD COLUMN "publishState" "PublishState", ADD COLUMN "publishProblem" TEXT;
UPDATE "Pass" SET "publishState" = status::text::"PublishState", "publishProblem" = problem
WHERE status IN ('awaiting_approval', 'publishing', 'completed');

CREATE TRIGGER check_due AFTER INSERT OR UPDATE OF "publishState" ON "Pass" FOR EACH ROW EXECUTE FUNCTION mark_check_due();

CREATE FUNCTION mark_check_due_of_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "DueCheck" ("pullRequestId") VALUES (NEW."pullRequestId");
  RETURN NULL;
END $$;

-- A check run says the same of a queued review as of a running one, and a verdict changes the pass itself.
CREATE TRIGGER check_due AFTER UPDATE OF status ON "Run" FOR EACH ROW
WHEN (NEW."pullRequestId" IS NOT NULL AND (OLD.status IN ('failed', 'cancelled') OR NEW.status IN ('failed', 'cancelled')))
EXECUTE FUNCTION mark_check_due_of_run();

ALTER TABLE "Pass" DROP COLUMN "status", DROP COLUMN "problem", DROP COLUMN "requestedById";
ALTER TABLE "Panel" DROP COLUMN "status", DROP COLUMN "problem", DROP COLUMN "requestedBy";
ALTER TABLE "Arena" DROP COLUMN "status", DROP COLUMN "problem";
ALTER TABLE "Replay" DROP COLUMN "endedAt", DROP COLUMN "parentRunId", DROP COLUMN "requestedBy";
ALTER TABLE "Question" DROP COLUMN "askedBy", DROP COLUMN "problem";
DROP TABLE "PipelineRun";
DROP TYPE "PassStatus";

-- The workflow `run` takes the place of five. What they had not finished is queued anew, as the same attempt, so that it
-- carries on from its stored steps and messages. That includes the juries and proofs that follow a review's end.
DO $$
DECLARE
  replaced text[];
  unfinished text[];
BEGIN
  -- A new database gets the queue's tables after these.
  IF to_regclass('dbos.workflow_status') IS NULL THEN RETURN; END IF;

  SELECT array_agg(workflow_uuid), array_agg(workflow_uuid) FILTER (WHERE status IN ('ENQUEUED', 'PENDING'))
  INTO replaced, unfinished
  FROM dbos.workflow_status WHERE name IN ('pr_review', 'panel', 'replay', 'arena', 'question');
  DELETE FROM dbos.operation_outputs WHERE workflow_uuid IN (SELECT unnest(replaced));
  DELETE FROM dbos.workflow_input WHERE workflow_uuid IN (SELECT unnest(replaced));
  DELETE FROM dbos.workflow_output WHERE workflow_uuid IN (SELECT unnest(replaced));
  DELETE FROM dbos.workflow_status WHERE workflow_uuid IN (SELECT unnest(replaced));

  PERFORM dbos.enqueue_workflow(
    workflow_name => 'run',
    workflow_id => 'run-' || id || '-' || attempt,
    queue_name => CASE WHEN kind = 'pipeline' THEN 'reviews' WHEN kind IN ('panel', 'question') THEN 'questions' ELSE 'replays' END,
    queue_partition_key => "workspaceId",
    positional_args => ARRAY[json_build_object('runId', id, 'attempt', attempt)]
  )
  FROM "Run"
  WHERE status = 'queued' OR kind = 'pipeline' AND (status = 'running' OR 'run-' || id || '-' || attempt = ANY(unfinished))
  ORDER BY "createdAt";
END $$;

-- CreateIndex
CREATE INDEX "Pass_reportedAt_idx" ON "Pass"("reportedAt");

-- CreateIndex
CREATE INDEX "Pass_seenAt_publishState_idx" ON "Pass"("seenAt", "publishState");

-- CreateIndex
CREATE INDEX "Run_workspaceId_kind_createdAt_idx" ON "Run"("workspaceId", "kind", "createdAt");

-- CreateIndex
CREATE INDEX "Run_status_idx" ON "Run"("status");

-- CreateIndex
CREATE INDEX "Run_parentId_idx" ON "Run"("parentId");

-- CreateIndex
CREATE INDEX "Run_pullRequestId_idx" ON "Run"("pullRequestId");

-- CreateIndex
CREATE INDEX "Run_repositoryId_branch_idx" ON "Run"("repositoryId", "branch");

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_actorId_fkey" FOREIGN KEY ("actorId") REFERENCES "Actor"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_pullRequestId_fkey" FOREIGN KEY ("pullRequestId") REFERENCES "PullRequest"("id") ON DELETE CASCADE ON UPDATE CASCADE;
