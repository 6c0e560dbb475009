-- DropIndex
DROP INDEX "CheckRun_settled_idx";

-- CreateTable
CREATE TABLE "DueCheck" (
    "id" BIGSERIAL NOT NULL,
    "pullRequestId" TEXT NOT NULL,

    CONSTRAINT "DueCheck_pkey" PRIMARY KEY ("id")
);

CREATE FUNCTION mark_check_due() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  CASE TG_TABLE_NAME
  WHEN 'PullRequest' THEN
    INSERT INTO "DueCheck" ("pullRequestId") VALUES (NEW.id);
  WHEN 'Pass' THEN
    INSERT INTO "DueCheck" ("pullRequestId") SELECT "pullRequestId" FROM "Space" WHERE id = NEW."spaceId";
  WHEN 'CheckRun' THEN
    INSERT INTO "DueCheck" ("pullRequestId")
    SELECT s."pullRequestId" FROM "Pass" p JOIN "Space" s ON s.id = p."spaceId" WHERE p.id = NEW."passId";
  WHEN 'Outbound' THEN
    INSERT INTO "DueCheck" ("pullRequestId")
    SELECT s."pullRequestId" FROM "Publication" published
    JOIN "Pass" p ON p.id = published."passId" JOIN "Space" s ON s.id = p."spaceId"
    WHERE published.id = NEW."publicationId";
  WHEN 'Bot' THEN
    INSERT INTO "DueCheck" ("pullRequestId")
    SELECT pr.id FROM "Repository" r JOIN "PullRequest" pr ON pr."repositoryId" = r.id
    WHERE r."workspaceId" = NEW."workspaceId";
  END CASE;
  RETURN NULL;
END $$;

CREATE TRIGGER check_due AFTER UPDATE OF state, "headSha", "baseRef" ON "PullRequest" FOR EACH ROW
WHEN ((OLD.state, OLD."headSha", OLD."baseRef") <> (NEW.state, NEW."headSha", NEW."baseRef"))
EXECUTE FUNCTION mark_check_due();

CREATE TRIGGER check_due AFTER INSERT OR UPDATE OF status ON "Pass" FOR EACH ROW EXECUTE FUNCTION mark_check_due();

-- A worker may write what it read before a change that another has dealt with, so each write is looked at again.
CREATE TRIGGER check_due AFTER UPDATE ON "CheckRun" FOR EACH ROW EXECUTE FUNCTION mark_check_due();

CREATE TRIGGER check_due AFTER UPDATE OF state ON "Outbound" FOR EACH ROW
WHEN (NEW."publicationId" IS NOT NULL AND NEW.position = 0 AND NEW.state = 'sent')
EXECUTE FUNCTION mark_check_due();

CREATE TRIGGER check_due AFTER INSERT OR UPDATE OF "checksSince" ON "Bot" FOR EACH ROW
EXECUTE FUNCTION mark_check_due();

-- What changed before there were triggers.
INSERT INTO "DueCheck" ("pullRequestId") SELECT "pullRequestId" FROM "Space";
