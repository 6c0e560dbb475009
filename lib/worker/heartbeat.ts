import { z } from "zod";

export const HEARTBEAT_MS = 1000;

/** `traceFile` is where a worker writes which workflow it is executing. */
export const heartbeatSchema = z.object({ heartbeat: z.literal(true), traceFile: z.string().optional() });

/** Shows the supervisor that the event loop turns. It replaces a process whose heartbeat has stopped. */
export function startHeartbeat(traceFile?: string): void {
  const beat = (): unknown => process.connected && process.send?.({ heartbeat: true, traceFile }, () => {});
  beat();
  setInterval(beat, HEARTBEAT_MS).unref();
}
