"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { auth } from "@/lib/auth/auth";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { invokeByName } from "@/lib/services/registry";
import { toResult, type Result } from "@/lib/services/result";

export async function runCommand(workspace: string, name: string, input: unknown): Promise<Result<unknown>> {
  return toResult(async () => {
    const caller = await resolveCaller(await headers(), String(workspace));
    return invokeByName(caller, "command", name, input);
  });
}

export async function signOut(): Promise<never> {
  await auth().api.signOut({ headers: await headers() });
  redirect("/sign-in");
}
