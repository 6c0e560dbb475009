import type { Permission, Role } from "./use-case";

const GRANTS: Record<Role, Permission[]> = {
  viewer: ["read"],
  member: ["read", "review", "triage", "publish"],
  admin: ["read", "review", "triage", "publish", "admin"],
};

export function can(role: Role, permission: Permission): boolean {
  return GRANTS[role].includes(permission);
}
