import type { ReactNode } from "react";
import { Select } from "@/components/ui/input";

interface RepositoryFilterProps {
  repositories: string[];
  /** Empty for all. */
  value: string;
  onChange(repository: string): void;
}

export function RepositoryFilter({ repositories, value, onChange }: RepositoryFilterProps): ReactNode {
  // A link may name a repository that has since been removed. The control must still show what is filtered.
  const names = [...new Set([...repositories, value])].filter(Boolean);
  return (
    <Select
      aria-label="Repository"
      value={value}
      onChange={({ target }) => onChange(target.value)}
      className="h-7 flex-1 basis-36 sm:max-w-56 sm:flex-none sm:basis-auto"
    >
      <option value="">All repositories</option>
      {names.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </Select>
  );
}
