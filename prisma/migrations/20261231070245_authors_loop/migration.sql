-- CreateEnum
CREATE TYPE "ReplyStance" AS ENUM ('holds', 'concedes');

-- AlterTable
ALTER TABLE "Question" ADD COLUMN     "concededAs" "DismissReason",
ADD COLUMN     "kept" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "replyUrl" TEXT,
ADD COLUMN     "stance" "ReplyStance";

-- CreateTable
CREATE TABLE "DueThreads" (
    "id" BIGSERIAL NOT NULL,
    "pullRequestId" TEXT NOT NULL,
    "dueAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "DueThreads_pkey" PRIMARY KEY ("id")
);

-- Where a workspace keeps threads current, they and the check run follow each change to the findings.
CREATE FUNCTION mark_threads_due() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  WITH due AS (
    INSERT INTO "DueThreads" ("pullRequestId", "dueAt")
    -- Triage waits a moment, so that what a person undoes at once is never said.
    SELECT pr.id, (now() AT TIME ZONE 'UTC')
      + CASE WHEN OLD."publishState" IS DISTINCT FROM NEW."publishState" THEN interval '0' ELSE interval '10 seconds' END
    FROM "Space" s
    JOIN "PullRequest" pr ON pr.id = s."pullRequestId"
    JOIN "Repository" r ON r.id = pr."repositoryId"
    JOIN "Workspace" w ON w.id = r."workspaceId"
    WHERE s.id = NEW."spaceId" AND w.policy @> '{"keepThreadsCurrent": true}'
    RETURNING "pullRequestId"
  )
  INSERT INTO "DueCheck" ("pullRequestId") SELECT "pullRequestId" FROM due;
  RETURN NULL;
END $$;

CREATE TRIGGER threads_due AFTER UPDATE OF verdict, "publishState" ON "Pass" FOR EACH ROW
EXECUTE FUNCTION mark_threads_due();

CREATE FUNCTION mark_threads_due_of_workspace() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  WITH due AS (
    INSERT INTO "DueThreads" ("pullRequestId", "dueAt")
    SELECT pr.id, now() AT TIME ZONE 'UTC'
    FROM "Repository" r
    JOIN "PullRequest" pr ON pr."repositoryId" = r.id AND pr.state = 'open'
    JOIN "Space" s ON s."pullRequestId" = pr.id
    WHERE r."workspaceId" = NEW.id
    RETURNING "pullRequestId"
  )
  INSERT INTO "DueCheck" ("pullRequestId") SELECT "pullRequestId" FROM due;
  RETURN NULL;
END $$;

CREATE TRIGGER threads_due AFTER UPDATE OF policy ON "Workspace" FOR EACH ROW
WHEN ((OLD.policy @> '{"keepThreadsCurrent": true}') <> (NEW.policy @> '{"keepThreadsCurrent": true}'))
EXECUTE FUNCTION mark_threads_due_of_workspace();
