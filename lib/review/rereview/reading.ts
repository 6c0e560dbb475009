import type { PassPlan } from "@/lib/review/plan";
import type { Scope } from "@/lib/review/run-settings";
import { plural } from "@/lib/util/format";

const LIST = new Intl.ListFormat("en-GB");

interface PassFacts {
  scope: Scope;
  headSha: string;
  /** The pass ended, and no agent ever ran in it. */
  askedNoModel: boolean;
}

/** What a re-review was given to read, in a sentence. Null for a first review, and where no panel reads. */
export function describeReading({ since, files }: Pick<PassPlan, "since" | "files">, facts: PassFacts): string | null {
  if (!since?.readers.length) return null;
  const { passNumber, deltas, withdrawn, changedButSkipped } = since;
  const edited = deltas.filter(({ changedLines, renamedFrom }) => changedLines > 0 || renamedFrom === null);
  const lines = edited.reduce((sum, { changedLines }) => sum + changedLines, 0);
  const renamed = deltas.filter(({ renamedFrom }) => renamedFrom !== null).length;
  const changes = [
    edited.length > 0 && `${lines > 0 ? `${plural(lines, "line")} in ` : ""}${plural(edited.length, "file")}`,
    renamed > 0 && `${plural(renamed, "file")} renamed`,
    withdrawn.length > 0 && `${plural(withdrawn.length, "file")} no longer changed`,
    changedButSkipped > 0 && plural(changedButSkipped, "skipped file"),
  ].filter((part) => part !== false);
  const changed = changes.length > 0 ? `${LIST.format(changes)} since pass ${passNumber}` : null;
  if (facts.scope === "everything") return `Everything again: ${changed ?? `the same change as in pass ${passNumber}`}`;

  const accountedFor = new Set([...since.settledPaths, ...deltas.map(({ path }) => path)]);
  const owed = files.filter(({ path, skipReason }) => !skipReason && !accountedFor.has(path)).length;
  const sameHead = facts.headSha === since.headSha;
  const opening = changed ?? `${sameHead ? "No push" : "Only a rebase or a merge"} since pass ${passNumber}`;
  if (owed > 0) return `${opening}, plus ${plural(owed, "file")} still owed or affected`;
  if (deltas.length > 0) return opening;
  return `${opening}: nothing new to read${facts.askedNoModel ? ", no model was asked" : ""}`;
}
