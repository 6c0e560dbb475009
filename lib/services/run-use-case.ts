import type { z } from "zod";
import { AppError } from "@/lib/app-error";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { can } from "./permissions";
import type { Caller, Permission, UseCase } from "./use-case";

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

export async function runUseCase<Input extends z.ZodType, Output>(
  caller: Caller,
  useCase: UseCase<"query" | "command", Input, Output>,
  input: unknown,
): Promise<Output> {
  requirePermission(caller, useCase.permission);
  const parsed = useCase.input.safeParse(storable(input));
  if (!parsed.success) throw new AppError("invalid", parsed.error.issues.slice(0, 3).map(describeIssue).join(" "));

  const output = await useCase.run(caller, parsed.data);
  if (useCase.kind === "command") await announce(db(), caller.workspaceId);
  return output;
}
