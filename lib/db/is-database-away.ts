import { z } from "zod";
import { Prisma } from "./generated/client";

/** Unreachable, timed out, closed, no free connection, an expired transaction, a deadlock, too many connections. */
const PRISMA_CODES = /^(P100[128]|P1017|P2024|P2028|P2034|P2037|E[A-Z_]+)$/;
/** A lost connection, a deadlock, an idle transaction, too many connections, a server that is stopping or starting. */
const POSTGRES_CODES = /^(08...|40001|40P01|25P03|53300|57P0.)$/;
const SOCKET_FAULTS = ["DatabaseNotReachable", "ConnectionClosed", "SocketTimeout"];
/** The driver gives these no code. */
const DRIVER_MESSAGES = /^(Connection terminated|Client has encountered a connection error|Client was closed)/;

const driverErrorSchema = z.object({ cause: z.object({ originalCode: z.string().default(""), kind: z.string() }) });

/** Whether a query failed for a reason that is none of its own, so that the work which made it is worth running again. */
export function isDatabaseAway(error: unknown): boolean {
  const isPrismas = error instanceof Prisma.PrismaClientKnownRequestError;
  if (isPrismas && PRISMA_CODES.test(error.code)) return true;
  const cause = driverErrorSchema.safeParse(isPrismas ? error.meta?.driverAdapterError : error).data?.cause;
  if (cause) return POSTGRES_CODES.test(cause.originalCode) || SOCKET_FAULTS.includes(cause.kind);
  return error instanceof Error && DRIVER_MESSAGES.test(error.message);
}
