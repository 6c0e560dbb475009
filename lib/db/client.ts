import { createHash } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import type pg from "pg";
import { PrismaClient, type Prisma } from "./generated/client";
import { databaseUrl } from "./url";

/** A transaction, or the client itself where none is needed. */
export type Transaction = Prisma.TransactionClient;

type Admit = (connection: pg.ClientBase) => Promise<void>;

// Writers queue for row locks, which on a busy machine outlasts Prisma's defaults of 2 and 5 seconds.
const TRANSACTIONS = { maxWait: 15_000, timeout: 30_000 };
/** A connection keeps every statement that it has prepared, and each length of a list makes another. */
const CONNECTION_SECONDS = 600;

// Next evaluates a module once per bundle and per reload, and they must all share one pool.
const shared = globalThis as { controlCenterDb?: PrismaClient };
let admit: Admit | undefined;

export function db(): PrismaClient {
  return (shared.controlCenterDb ??= new PrismaClient({
    adapter: new PrismaPg(
      { connectionString: databaseUrl(), onConnect, maxLifetimeSeconds: CONNECTION_SECONDS },
      { statementNameGenerator },
    ),
    transactionOptions: TRANSACTIONS,
    // Any other format captures a stack for every query, in case it fails.
    errorFormat: "minimal",
  }));
}

/** A name has Postgres plan a statement once for each connection. Long ones list their rows, and seldom come again. */
function statementNameGenerator({ sql }: { sql: string }): string {
  return sql.length <= 4_000 ? createHash("sha1").update(sql).digest("base64url") : "";
}

/** From now on, a new connection is used only once `check` has resolved for it. */
export function admitConnections(check: Admit): void {
  admit = check;
}

async function onConnect(connection: pg.ClientBase): Promise<void> {
  // Prisma's own timeout does not run in a frozen process, which would keep its row locks.
  await connection.query(`SET idle_in_transaction_session_timeout = ${TRANSACTIONS.timeout + 5_000}`);
  await admit?.(connection);
}

export async function closeDb(): Promise<void> {
  await shared.controlCenterDb?.$disconnect();
  delete shared.controlCenterDb;
}
