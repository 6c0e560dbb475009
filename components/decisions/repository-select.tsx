"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { Select } from "@/components/ui/input";

interface RepositorySelectProps {
  value: string | null;
  onChange(repositoryId: string | null): void;
  /** What choosing none is called. */
  none?: string;
}

export function RepositorySelect({ value, onChange, none = "None" }: RepositorySelectProps): ReactNode {
  const repositories = useAppQuery("listRepositories", {}).data;
  return (
    <Select value={value ?? ""} onChange={({ target }) => onChange(target.value || null)}>
      <option value="">{none}</option>
      {repositories?.map(({ id, fullName }) => (
        <option key={id} value={id}>
          {fullName}
        </option>
      ))}
    </Select>
  );
}
