import { AppError } from "@/lib/app-error";
import { invoke } from "@/lib/services/registry";
import type { Caller } from "@/lib/services/use-case";

export async function repositoryIdOf(caller: Caller, fullName: string): Promise<string> {
  const known = (await invoke(caller, "listRepositories", {})).find((it) =>
    [it.fullName.toLowerCase(), ...it.formerNames].includes(fullName.toLowerCase()),
  );
  if (!known)
    throw new AppError("not_found", `${fullName} is not in this workspace. Add it in Settings → Repositories.`);
  return known.id;
}
