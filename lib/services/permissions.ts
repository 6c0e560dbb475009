import { z } from "zod";
import type { Permission, Role } from "./use-case";

export const roleSchema = z.enum(["admin", "member", "viewer"]);

const GRANTS: Record<Role, Permission[]> = {
  viewer: ["read"],
  member: ["read", "review", "triage", "publish"],
  admin: ["read", "review", "triage", "publish", "admin"],
};

export function can(role: Role, permission: Permission): boolean {
  return GRANTS[role].includes(permission);
}

/** The permissions that an API token can hold. */
export const SCOPES = ["read", "review", "triage", "publish"] as const satisfies Permission[];
export type Scope = (typeof SCOPES)[number];
