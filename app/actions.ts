"use server";

import { setTimeout as sleep } from "node:timers/promises";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { auth } from "@/lib/auth/auth";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { once } from "@/lib/services/once";
import { invokeByName } from "@/lib/services/registry";
import { toResult, type Result } from "@/lib/services/result";

/**
 * Next sends a page's actions one at a time, which keeps quick commands in order. One that waits for a model, GitHub or
 * git must not hold up the others, so after this long the action returns, and its result follows in the same response.
 */
const TURN_MS = 1_000;

/** A request that arrives again with the same `requestId` is not carried out again, and gets the same result. */
export async function runCommand(
  workspace: string,
  name: string,
  input: unknown,
  requestId?: string,
): Promise<{ result: Promise<Result<unknown>> }> {
  const requestHeaders = await headers();
  const result = toResult(async () => {
    const caller = await resolveCaller(requestHeaders, String(workspace));
    const run = (): Promise<Result<unknown>> => toResult(() => invokeByName(caller, "command", name, input));
    return requestId ? once([caller.workspaceId, caller.userId, name, input, requestId], run) : run();
  }).then((outer) => (outer.ok ? outer.data : outer));
  await Promise.race([result, sleep(TURN_MS, null, { ref: false })]);
  return { result };
}

export async function signOut(): Promise<never> {
  await auth().api.signOut({ headers: await headers() });
  redirect("/sign-in");
}
