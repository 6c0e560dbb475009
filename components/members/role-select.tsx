"use client";

import type { ReactNode } from "react";
import { Select } from "@/components/ui/input";
import { roleSchema } from "@/lib/services/permissions";
import type { Role } from "@/lib/services/use-case";

export const ROLE_LABELS: Record<Role, string> = { admin: "Admin", member: "Member", viewer: "Viewer" };

interface RoleSelectProps {
  /** The accessible name, for a select outside a `Field`. */
  label?: string;
  value: Role;
  onChange(role: Role): void;
}

export function RoleSelect({ label, value, onChange }: RoleSelectProps): ReactNode {
  return (
    <Select
      aria-label={label}
      className="w-26 shrink-0"
      value={value}
      onChange={(event) => onChange(roleSchema.parse(event.target.value))}
    >
      {roleSchema.options.map((role) => (
        <option key={role} value={role}>
          {ROLE_LABELS[role]}
        </option>
      ))}
    </Select>
  );
}
