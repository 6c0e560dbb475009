import pg from "pg";
import { AppError, messageOf } from "@/lib/app-error";

function clientOf(url: string): pg.Client {
  try {
    return new pg.Client({ connectionString: url, keepAlive: true, connectionTimeoutMillis: 10_000 });
  } catch (cause) {
    throw new AppError(
      "invalid",
      `DATABASE_URL cannot be used (${messageOf(cause)}). Percent-encode any / ? # or % in its password, and check each file that it names.`,
    );
  }
}

/** A connection outside the pool, for what belongs to a session: advisory locks and LISTEN. It emits `end` when lost. */
export async function connect(url: string): Promise<pg.Client> {
  const client = clientOf(url);
  // Unheard, this event would crash the process. Queries in flight are rejected with the same error.
  client.on("error", () => void client.end());
  try {
    await client.connect();
  } catch (cause) {
    // A login that the client gave up, as for want of a password, leaves the socket open and the command running.
    await client.end();
    throw new AppError(
      "not_configured",
      `Cannot connect to Postgres at ${client.host}:${client.port} (${messageOf(cause) || "connection refused"}). Check that it is running, and DATABASE_URL if you set it.`,
      { cause },
    );
  }
  return client;
}

export async function withConnection<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = await connect(url);
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

/** Takes a named lock until the end of the connection, so a killed process never leaves one behind. */
export async function tryLock(client: pg.Client, name: string): Promise<boolean> {
  const { rows } = await client.query<{ taken: boolean }>(
    "SELECT pg_try_advisory_lock(hashtextextended($1, 0)) AS taken",
    [name],
  );
  return rows[0]?.taken === true;
}
