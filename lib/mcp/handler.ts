import type { Caller } from "@/lib/services/use-case";
import type { Json } from "./create-server";
import type { Arguments, ToolName } from "./tools";

/** It reaches data only through use cases, which do the authorizing. `signal` aborts when the client has left. */
export type Handler<Name extends ToolName> = (
  caller: Caller,
  args: Arguments<Name>,
  signal: AbortSignal,
) => Promise<Json>;
