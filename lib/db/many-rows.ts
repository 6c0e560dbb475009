import type { Transaction } from "./client";
import type { Prisma } from "./generated/client";

/**
 * For a query with thousands of rows, which as one JSON text take a fraction of the time that Prisma spends on each
 * value. A time arrives as text with no zone.
 */
export async function queryManyRows<Row>(tx: Transaction, query: Prisma.Sql): Promise<Row[]> {
  const [all] = await tx.$queryRaw<
    { json: string | null }[]
  >`SELECT json_agg(found)::text AS json FROM (${query}) found`;
  return JSON.parse(all?.json ?? "[]");
}
