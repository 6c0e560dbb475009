import { z } from "zod";
import type { Permission, Role, Scope } from "./use-case";

export const roleSchema = z.enum(["admin", "member", "viewer"]);

const GRANTS: Record<Role, Permission[]> = {
  viewer: ["read"],
  member: ["read", "review", "triage", "publish"],
  admin: ["read", "review", "triage", "publish", "admin"],
};

export function can(role: Role, permission: Permission): boolean {
  return GRANTS[role].includes(permission);
}

export const SCOPES = ["read", "review", "triage", "publish"] as const satisfies Scope[];
