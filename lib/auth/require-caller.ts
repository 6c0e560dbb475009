import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { AppError } from "@/lib/app-error";
import type { Caller, SignedInUser } from "@/lib/services/use-case";
import { callerIn, userOf } from "./resolve-caller";

/** For server components. Sends a stranger to the sign-in page. */
export const requireUser = cache(
  async (): Promise<SignedInUser> => (await userOf(await headers())) ?? redirect("/sign-in"),
);

/** For server components. Call it in every page that reads data: Next can render a page without its layout. */
export const requireCaller = cache(
  async (workspaceSlug: string): Promise<Caller> =>
    (await callerIn(workspaceSlug, await requireUser()).catch(askToSignIn)) ?? notFound(),
);

function askToSignIn(error: unknown): never {
  if (error instanceof AppError && error.code === "unauthenticated") redirect("/sign-in?error=lapsed");
  throw error;
}
