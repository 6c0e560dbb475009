import type { z } from "zod";
import { AppError } from "@/lib/app-error";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { can } from "./permissions";
import type { Caller, Permission, SetupPart, UseCase } from "./use-case";

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  // A message that ends in a full stop was written for people, and stands by itself. Zod's own need the field's name.
  if (message.endsWith(".")) return message;
  return path.length > 0 ? `${path.join(".")}: ${message}.` : `${message}.`;
}

export function requirePermission(caller: Caller, permission: Permission): void {
  if (!can(caller.role, permission)) {
    throw new AppError(
      "forbidden",
      `Your role (${caller.role}) lacks the "${permission}" permission. Ask an admin of this workspace.`,
    );
  }
  if (caller.token && !caller.token.scopes.some((scope) => scope === permission)) {
    throw new AppError(
      "forbidden",
      `The token "${caller.token.name}" lacks the "${permission}" scope. Create one that has it in Settings → API tokens.`,
    );
  }
}

/**
 * A sample's setup is fixed. Its scripted model must never meet a real repository, and even a viewer is the admin of
 * their own sample, which must not let them invite people, add workspaces or make the server call an address.
 */
export async function requireChangeableSetup(workspaceId: string, part: SetupPart): Promise<void> {
  const { isSample } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  if (isSample) throw new AppError("forbidden", `The sample's ${part} are fixed. Switch to your own workspace first.`);
}

export async function runUseCase<Input extends z.ZodType, Output>(
  caller: Caller,
  useCase: UseCase<"query" | "command", Input, Output>,
  input: unknown,
): Promise<Output> {
  requirePermission(caller, useCase.permission);
  const parsed = useCase.input.safeParse(storable(input));
  if (!parsed.success) throw new AppError("invalid", parsed.error.issues.slice(0, 3).map(describeIssue).join(" "));
  if (useCase.setup) await requireChangeableSetup(caller.workspaceId, useCase.setup);

  const output = await useCase.run(caller, parsed.data);
  if (useCase.kind === "command") await announce(db(), caller.workspaceId, useCase.subject?.(parsed.data, output));
  return output;
}
