import { AppError } from "@/lib/app-error";
import { ambiguous, findingIdsFor, shortId } from "@/lib/cli/review/finding-names";
import { say } from "@/lib/cli/review/progress";
import { findRepository } from "@/lib/git/user-repository";
import { plainLine } from "@/lib/review/report/plain";
import { memoryFilesOf, readMemory, writeMemory, type Memory } from "./memory-file";

export interface DismissOptions {
  repo?: string;
  reason?: string;
  undo?: boolean;
}

/** Changes all of the findings, or none if an id is wrong. */
export async function dismiss(typed: string[], { repo = ".", reason, undo }: DismissOptions): Promise<void> {
  if (undo && reason !== undefined) throw new AppError("invalid", "--undo takes no --reason.");
  const memories = new Map<string, Memory>();
  for (const file of await memoryFilesOf(await findRepository(repo))) {
    const memory = await readMemory(file, say);
    if (memory) memories.set(file, memory);
  }
  const filings = [...memories.values()].flatMap(({ ledger }) => ledger.filings);
  const ids = new Set(
    typed.map((name) => {
      const [id, ...others] = findingIdsFor(name, filings);
      if (others.length > 0) throw ambiguous(name);
      if (id) return id;
      throw new AppError(
        "not_found",
        `No remembered review of this repository has a finding ${name}. Only a complete review of a local branch is remembered, and none under CI.`,
      );
    }),
  );

  for (const [file, memory] of memories) {
    const own = memory.ledger.filings.filter(({ id }) => ids.has(id));
    if (own.length === 0) continue;
    const added = undo ? [] : own.map(({ id }) => ({ id, reason: reason?.trim() || null }));
    await writeMemory(file, {
      ...memory,
      dismissals: [...memory.dismissals.filter(({ id }) => !ids.has(id)), ...added],
    });
  }
  for (const id of ids) {
    const title = filings.find((filing) => filing.id === id)?.title ?? "";
    process.stdout.write(`${undo ? "No longer dismissed" : "Dismissed"}: ${shortId(id)} ${plainLine(title)}\n`);
  }
}
