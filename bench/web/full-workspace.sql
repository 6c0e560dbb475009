-- Fills the workspace of the pull request `wanted.original` with copies of its review.

-- Checking each foreign key would take longer than all the rest.
SET session_replication_role = replica;
SET work_mem = '256MB';
SET jit = off;

-- Ids are scattered as real ones are, and `dice` is a repeatable throw from 0 to 99.
CREATE FUNCTION pg_temp.id(seed text) RETURNS text LANGUAGE sql IMMUTABLE RETURN left(md5(seed), 24);
CREATE FUNCTION pg_temp.dice(seed text) RETURNS int LANGUAGE sql IMMUTABLE RETURN abs(hashtext(seed) % 100);

CREATE TEMP TABLE original AS
SELECT p.*, run."workspaceId", run."actorId"
FROM wanted JOIN "Space" s ON s."pullRequestId" = wanted.original
JOIN "Pass" p ON p.id = s."activePassId" JOIN "Run" run ON run.id = p."runId";

INSERT INTO "Actor" (id, "workspaceId", kind, key, name)
SELECT pg_temp.id(role), "workspaceId", 'agent', role, role
FROM original, unnest('{qa,architect,engineer}'::text[]) role ON CONFLICT DO NOTHING;

CREATE TEMP TABLE reviewers AS
SELECT array_agg(a.id) AS ids FROM "Actor" a JOIN original USING ("workspaceId")
WHERE a.key IN ('qa', 'architect', 'engineer');

-- Pull requests

-- The stand-in GitHub does not have them, so none is ever due for a sync.
INSERT INTO "Repository" (id, "workspaceId", owner, name, "htmlUrl", "syncedAt", "nextSyncAt", "nextPollAt")
SELECT pg_temp.id('repository' || n), "workspaceId", 'stored', 'service-' || n,
  'https://github.example/stored/service-' || n, now(), now() + '1 year', now() + '1 year'
FROM original, generate_series(0, 19) n;

CREATE TEMP TABLE pulls AS
SELECT n, pg_temp.id('pull' || n) AS id, pg_temp.id('space' || n) AS space, repository, is_open,
  row_number() OVER (PARTITION BY repository ORDER BY n)::int AS number,
  (now() - interval '365 days' * (pulls - n) / pulls - interval '2 days')::timestamp(3) AS at,
  CASE
    WHEN NOT is_open THEN CASE WHEN dice < 90 THEN 'published' ELSE 'triage' END
    WHEN dice < 30 THEN 'triage' WHEN dice < 55 THEN 'published' WHEN dice < 70 THEN 'stale'
    WHEN dice < 74 THEN 'failed' WHEN dice < 76 THEN 'running' ELSE 'not_reviewed'
  END AS stage,
  CASE WHEN n % 3 = 0 THEN 2 ELSE 1 END AS passes
FROM wanted, generate_series(1, pulls) n, LATERAL (
  SELECT pg_temp.dice('stage' || n) AS dice, n > pulls - 2 * open AND n % 2 = 0 AS is_open,
    pg_temp.id('repository' || floor(pg_temp.dice('repository' || n) ^ 2 / 500)) AS repository
) thrown;

INSERT INTO "PullRequest" (id, "repositoryId", number, title, body, state, draft, author, "htmlUrl", "headSha",
  "headRef", "baseRef", "requestedReviewers", labels, "createdAt", "updatedAt")
SELECT p.id, repository, p.number, 'Charge the discounted total in checkout step ' || n,
  repeat('What this changes, and why it is needed. ', 20),
  CASE WHEN is_open THEN 'open' WHEN n % 9 = 0 THEN 'closed' ELSE 'merged' END::"PullState", n % 14 = 0,
  'author-' || n % 61, 'https://github.example/pull/' || p.number,
  CASE stage WHEN 'stale' THEN md5(p.id) || '00000000' ELSE o."headSha" END,
  'change-' || n, o."baseRef", ARRAY['author-' || (n + 1) % 61], ARRAY['area-' || n % 11], at, at + '1 day'
FROM pulls p, original o;

INSERT INTO "ReviewRequest" ("pullRequestId", name, at) SELECT id, 'author-' || (n + 1) % 61, at FROM pulls WHERE is_open;

DELETE FROM pulls WHERE stage = 'not_reviewed';

INSERT INTO "Space" (id, "pullRequestId", "activePassId") SELECT space, id, pg_temp.id(space || passes) FROM pulls;

-- Findings

-- The differences of a curve add up to exactly the wanted number, and give most a few dozen and a few many hundreds.
CREATE TEMP TABLE findings AS
SELECT thrown.id, space, n, k, at + '1 minute' AS at, passes,
  CASE WHEN passes = 2 AND k % 3 = 0 THEN 2 ELSE 1 END AS filed_in,
  CASE WHEN k % 9 = 2 THEN pg_temp.id(space || '/' || k - 1) END AS merged_into,
  CASE WHEN k % 9 = 2 THEN k - 1 ELSE k END AS spot,
  ids[1 + k % 3] AS author, ids[1 + (k + 1) % 3] AS peer, pg_temp.dice(thrown.id) AS dice,
  CASE WHEN rating < 1 THEN 'P0' WHEN rating < 12 THEN 'P1' WHEN rating < 55 THEN 'P2' ELSE 'P3' END AS priority,
  CASE
    WHEN stage <> 'published' OR k % 9 = 2 OR fate >= 35 THEN NULL
    WHEN fate < 12 THEN 'dismissed' WHEN fate < 25 THEN 'resolved' ELSE 'confirmed'
  END AS triage
FROM (
  SELECT *, row_number() OVER (ORDER BY id)::float8 AS rank, count(*) OVER () AS ranks FROM pulls ORDER BY n
) ranked, wanted, reviewers,
  generate_series(1, (round(findings * (rank / ranks) ^ 0.7) - round(findings * ((rank - 1) / ranks) ^ 0.7))::int) k,
  LATERAL (
    SELECT pg_temp.id(space || '/' || k) AS id, pg_temp.dice(space || k) AS rating, pg_temp.dice(k || space) AS fate
    OFFSET 0
  ) thrown;

INSERT INTO "Filing" (id, "spaceId", "authorId", kind, priority, category, title, body, confidence, model, state,
  "dismissReason", "mergedIntoId", "createdAt")
SELECT id, space, author, CASE WHEN priority = 'P3' THEN 'suggestion' ELSE 'bug' END, priority,
  ('{correctness,security,stability,performance,maintainability}'::text[])[1 + dice % 5],
  'The total is read before discount ' || k || ' is applied',
  repeat('The total is read before the discount is applied, so `charge` gets the old amount. ', 4),
  0.6 + dice % 4 / 10.0, 'gpt-5.6',
  CASE WHEN triage IN ('dismissed', 'resolved') THEN triage ELSE 'open' END::"FindingState",
  CASE triage WHEN 'dismissed' THEN 'wrong' END::"DismissReason", merged_into, at
FROM findings;

INSERT INTO "Placement" ("filingId", "passId", path, side, "startLine", "endLine", "originalCode", past)
SELECT f.id, pg_temp.id(space || pass), paths[1 + spot % cardinality(paths)], 'head', line, line,
  'export const total' || line || ' = charge(cart, ' || line || ');',
  CASE WHEN pass > filed_in THEN '{"codeChanged": false, "foundAgain": "no", "check": null}'::jsonb END
FROM findings f, generate_series(filed_in, passes) pass,
  (SELECT array_agg(file->>'path') AS paths FROM original, jsonb_array_elements(plan->'files') file) files,
  LATERAL (SELECT 1 + spot / cardinality(paths) AS line) placed;

INSERT INTO "Opinion" (id, "filingId", "passId", "actorId", stance, reason, "createdAt")
SELECT pg_temp.id('peer' || id), id, pg_temp.id(space || filed_in), peer,
  CASE WHEN dice < 6 THEN 'dispute' ELSE 'confirm' END::"Stance",
  'Traced from `checkout`: the discount is applied two lines further down.', at
FROM findings WHERE dice < 60 AND merged_into IS NULL
UNION ALL
SELECT pg_temp.id('person' || f.id), f.id, pg_temp.id(space || passes), "actorId", 'confirm',
  'Confirmed in triage.', at + '3 hours'
FROM findings f, original WHERE triage = 'confirmed';

-- Passes, and the runs that made them

CREATE TEMP TABLE tallies AS
SELECT space, array_agg(id) FILTER (WHERE priority < 'P2') AS serious, min(priority) AS worst,
  jsonb_build_object(
    'P0', count(*) FILTER (WHERE priority = 'P0'), 'P1', count(*) FILTER (WHERE priority = 'P1'),
    'P2', count(*) FILTER (WHERE priority = 'P2'), 'P3', count(*) FILTER (WHERE priority = 'P3')
  ) AS counts,
  jsonb_agg(jsonb_build_object('findingId', id, 'text', priority || ' bug: The total is read before discount ' || k))
    FILTER (WHERE priority < 'P2') AS reasons
FROM findings WHERE merged_into IS NULL AND coalesce(triage, 'confirmed') = 'confirmed' GROUP BY 1;

CREATE TEMP TABLE passes AS
SELECT pg_temp.id(space || pass) AS id, pg_temp.id('run' || space || pass) AS run, p.id AS pull, repository, space,
  pass AS number, at + interval '1 hour' * (pass - 1) AS at, is_open, serious, counts, reasons,
  CASE worst WHEN 'P0' THEN 'block' WHEN 'P1' THEN 'hold' ELSE 'ship' END AS outcome,
  CASE
    WHEN pass < passes OR stage IN ('published', 'stale') THEN 'completed'
    WHEN stage = 'triage' THEN 'awaiting_approval' WHEN stage = 'running' THEN 'in_progress' ELSE 'failed'
  END AS status
FROM pulls p JOIN tallies USING (space), generate_series(1, passes) pass ORDER BY at;

INSERT INTO "Run" (id, "workspaceId", kind, status, problem, "startedBy", "actorId", pipeline, graph, settings,
  "repositoryId", "pullRequestId", "headSha", "createdAt")
SELECT run, r."workspaceId", r.kind,
  CASE p.status WHEN 'in_progress' THEN 'running' WHEN 'failed' THEN 'failed' ELSE 'finished' END::"RunStatus",
  CASE p.status WHEN 'failed' THEN 'The model did not answer.' END,
  r."startedBy", r."actorId", r.pipeline, r.graph, r.settings, repository, pull, r."headSha", at
FROM passes p, original JOIN "Run" r ON r.id = original."runId";

INSERT INTO "Pass" (id, "spaceId", number, "runId", "publishState", level, "headSha", "baseRef",
  "baseSha", "mergeBaseSha", plan, walkthrough, verdict, "createdAt", "finalizedAt", "reportedAt")
SELECT p.id, space, p.number, run, CASE WHEN has_verdict THEN p.status::"PublishState" END,
  o.level, o."headSha", o."baseRef", o."baseSha", o."mergeBaseSha", o.plan, o.walkthrough,
  CASE WHEN has_verdict THEN
    o.verdict || jsonb_build_object('outcome', outcome, 'counts', counts, 'reasons', coalesce(reasons, '[]'))
  END,
  at, CASE WHEN has_verdict THEN ended END, CASE WHEN p.status <> 'in_progress' THEN ended END
FROM passes p, original o, LATERAL (
  SELECT p.status IN ('completed', 'awaiting_approval') AS has_verdict,
    at + interval '1 second' * (60 + 3 * pg_temp.dice(p.id)) AS ended
) state;

INSERT INTO "StepRun" ("runId", node, status, note, skipped, "startedAt", "finishedAt")
SELECT run, node, s.status, note, skipped, at, at + '20 seconds' FROM passes, original JOIN "StepRun" s USING ("runId");

INSERT INTO "AgentRun" (id, "runId", node, attempt, agent, assignment, model, status, outcome, turns, "inputTokens",
  "outputTokens", "startedAt", "finishedAt")
SELECT pg_temp.id(run || a.id), run, node, attempt, agent, assignment, model, a.status, a.outcome, turns,
  "inputTokens", "outputTokens", at, at + '20 seconds'
FROM passes, original JOIN "AgentRun" a USING ("runId");

INSERT INTO "Message" ("agentRunId", sequence, "blobHash")
SELECT pg_temp.id(run || a.id), sequence, "blobHash"
FROM passes, original JOIN "AgentRun" a USING ("runId") JOIN "Message" m ON m."agentRunId" = a.id;

INSERT INTO "CheckResult" ("passId", axis, report)
SELECT p.id, axis, report FROM passes p, original o JOIN "CheckResult" c ON c."passId" = o.id;

INSERT INTO dbos.workflow_status
SELECT copy.* FROM passes, original o JOIN dbos.workflow_status w ON w.workflow_uuid LIKE '%' || o."runId" || '%',
  jsonb_populate_record(w, jsonb_build_object(
    'workflow_uuid', replace(w.workflow_uuid, o."runId", run), 'status', 'SUCCESS',
    'created_at', (extract(epoch FROM at) * 1000)::bigint
  )) copy;

-- What people did

INSERT INTO "Publication" (id, "pullRequestId", "passId", number, "publishedById", status, sender, basis, outcome,
  incomplete, "heldBackIds", notices, "createdAt")
SELECT pg_temp.id('publication' || p.id), pull, p.id, 1, "actorId", 'published', 'sender', p.id, outcome, false,
  '{}', '{}', at + '30 minutes'
FROM passes p, original WHERE p.status = 'completed';

INSERT INTO "Outbound" (marker, "publicationId", position, payload, "findingIds", state, "attemptedAt", url)
SELECT p.id, pg_temp.id('publication' || p.id), 0,
  jsonb_build_object(
    'kind', 'review', 'key', p.id, 'findingIds', coalesce(serious, '{}'), 'body', walkthrough, 'commitId', "headSha",
    'event', 'COMMENT', 'comments', '[]'::jsonb
  ),
  coalesce(serious, '{}'), 'sent', at + '30 minutes', 'https://github.example/review/' || p.id
FROM passes p, original WHERE p.status = 'completed';

INSERT INTO "Event" (id, "workspaceId", "actorId", type, "subjectId", data, "createdAt")
SELECT pg_temp.id(type || subject), "workspaceId", CASE WHEN type <> 'pass.ended' THEN "actorId" END, type,
  subject, data, at
FROM original, (
  SELECT 'pass.started' AS type, id AS subject, '{"level": "balanced"}'::jsonb AS data, at FROM passes
  UNION ALL
  SELECT 'pass.ended', id, '{"state": "ready"}', at + '5 minutes' FROM passes WHERE status <> 'in_progress'
  UNION ALL
  SELECT 'publication.started', id, jsonb_build_object('passId', id, 'outcome', outcome), at + '30 minutes'
  FROM passes WHERE status = 'completed'
  UNION ALL
  SELECT 'finding.' || triage, id, jsonb_build_object('passId', pg_temp.id(space || passes)), at + '3 hours'
  FROM findings WHERE triage IS NOT NULL
) events ORDER BY at;
