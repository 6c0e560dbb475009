import { PrismaPg } from "@prisma/adapter-pg";
import { PrismaClient, type Prisma } from "./generated/client";
import { databaseUrl } from "./url";

/** A transaction, or the client itself where none is needed. */
export type Transaction = Prisma.TransactionClient;

// Next evaluates a module once per bundle and per reload, and they must all share one pool.
const shared = globalThis as { controlCenterDb?: PrismaClient };

export function db(): PrismaClient {
  return (shared.controlCenterDb ??= new PrismaClient({
    adapter: new PrismaPg({ connectionString: databaseUrl() }),
    // Writers queue for row locks, which on a busy machine outlasts Prisma's defaults of 2 and 5 seconds.
    transactionOptions: { maxWait: 15_000, timeout: 30_000 },
  }));
}

export async function closeDb(): Promise<void> {
  await shared.controlCenterDb?.$disconnect();
  delete shared.controlCenterDb;
}
