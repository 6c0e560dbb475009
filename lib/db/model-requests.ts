import { db } from "./client";
import { Prisma } from "./generated/client";

/** A request that was not renewed for this long has lost its holder. */
const LAPSED = Prisma.sql`"seenAt" < now() - interval '15 seconds'`;

/**
 * The line of requests at each model provider, which all processes share. Every function is one statement, so that a
 * process that freezes holds no lock, and the unique index on the seats is what keeps the limit.
 */
export interface Line {
  provider: string;
  /** Stands for one process. */
  holder: string;
}

export interface Ticket {
  id: string;
  workspaceId: string;
  /** The review, panel or replay that asks. */
  job: string;
}

/** Makes these the holder's only tickets, renews them, and frees the seats of holders that have fallen silent. */
export async function declareTickets({ provider, holder }: Line, tickets: Ticket[]): Promise<void> {
  await db().$executeRaw`
    WITH ticket AS (
      SELECT * FROM jsonb_to_recordset(${JSON.stringify(tickets)}::jsonb) AS (id text, "workspaceId" text, job text)
    ), ended AS (
      DELETE FROM "ModelRequest" WHERE id IN (
        SELECT id FROM "ModelRequest"
        WHERE (holder = ${holder} OR ${LAPSED}) AND id NOT IN (SELECT id FROM ticket)
        FOR UPDATE SKIP LOCKED
      )
    ), renewed AS (
      UPDATE "ModelRequest" SET "seenAt" = now()
      WHERE id IN (SELECT id FROM ticket) AND "seenAt" < now() - interval '1 second'
    )
    INSERT INTO "ModelRequest" (id, provider, holder, "workspaceId", job)
    SELECT id, ${provider}, ${holder}, "workspaceId", job FROM ticket
    WHERE id NOT IN (SELECT id FROM "ModelRequest" WHERE holder = ${holder})`;
}

/**
 * Seats those of the holder's tickets whose turn it is, and gives all that have a seat. Free seats go first to the
 * workspace that has the fewest, and within it to the job that has the fewest. A silent holder loses its turn.
 * Throws a unique violation if another process took a seat in the same instant.
 */
export async function takeSeats({ provider, holder }: Line, limit: number): Promise<Set<string>> {
  const seated = await db().$queryRaw<{ id: string }[]>`
    WITH of_job AS (
      SELECT *, row_number() OVER (PARTITION BY job ORDER BY seat IS NULL, arrival) AS in_job FROM "ModelRequest"
      WHERE provider = ${provider} AND (seat IS NOT NULL OR "seenAt" > now() - interval '3 seconds')
    ), request AS (
      SELECT *, row_number() OVER (PARTITION BY "workspaceId" ORDER BY seat IS NULL, in_job, arrival) AS in_workspace
      FROM of_job
    ), waiting AS (
      SELECT id, row_number() OVER (ORDER BY in_workspace, arrival) AS place FROM request WHERE seat IS NULL
    ), free AS (
      SELECT seat, row_number() OVER (ORDER BY seat) AS place FROM generate_series(1, ${limit}::int) AS seat
      WHERE seat NOT IN (SELECT seat FROM request WHERE seat IS NOT NULL)
    ), taken AS (
      UPDATE "ModelRequest" r SET seat = free.seat FROM waiting JOIN free USING (place)
      WHERE r.id = waiting.id AND r.holder = ${holder} RETURNING r.id
    )
    SELECT id FROM taken UNION ALL SELECT id FROM request WHERE holder = ${holder} AND seat IS NOT NULL`;
  return new Set(seated.map(({ id }) => id));
}

export function countRequests(): Promise<{ provider: string; state: "waiting" | "running"; value: number }[]> {
  return db().$queryRaw`
    SELECT provider, CASE WHEN seat IS NULL THEN 'waiting' ELSE 'running' END AS state, count(*)::int AS value
    FROM "ModelRequest" WHERE NOT ${LAPSED} GROUP BY 1, 2`;
}
