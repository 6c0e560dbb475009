import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { toRepoPath } from "@/lib/git/repo-path";
import type { Checkout } from "@/lib/ports/checkout";
import { REDACTED } from "@/lib/review/diff";
import type { Finding } from "@/lib/review/finding";
import type { ProofTest } from "@/lib/review/replay/proof";
import { redact } from "@/lib/secrets/redact";
import { runAtHead, runTest, type RecordedRun, type Rig } from "./run-test";
import { commandLine } from "./command-line";

export const draftSchema = z.object({
  path: z.string().min(1).max(300).describe("Of a new file, from the repository's root."),
  content: z.string().min(1).max(12_000),
  command: z.string().describe("One of the repository's test commands."),
  arguments: z
    .array(
      z
        .string()
        .max(300)
        .regex(/^\P{Cc}*$/u),
    )
    .max(10)
    .describe("Those that make it run this file alone."),
  failure_text: z.string().trim().min(4).max(300),
  own_fix: z
    .object({ path: z.string(), old_text: z.string().min(1).describe("Found once in the file."), new_text: z.string() })
    .optional()
    .describe("Where the finding suggests no fix that works."),
});
export type Draft = z.infer<typeof draftSchema>;

export async function testOf(draft: Draft, checkout: Checkout, commands: string[]): Promise<ProofTest> {
  const path = toRepoPath(draft.path);
  // It is published with the test, and cannot be redacted without breaking the command.
  if ((await redact(path)) !== path) throw new AppError("invalid", "The path looks like a secret. Choose another.");
  if (!commands.includes(draft.command))
    throw new AppError("invalid", `The command must be one of: ${commands.join(" | ")}`);
  if ((await checkout.contentId(path, "head")) !== null)
    throw new AppError("invalid", `${path} exists. The test goes into a new file.`);
  if (draft.content.includes(draft.failure_text)) {
    throw new AppError(
      "invalid",
      "failure_text stands in the test's source, which a runner may echo on any error. Let it include the value that was observed.",
    );
  }
  return {
    path,
    content: await redact(draft.content),
    command: draft.command + (await redact(commandLine("", draft.arguments))),
    failureText: await redact(draft.failure_text),
  };
}

/** In the order base, head, fixes. A test that does not fail as stated is run nowhere else. */
export async function runEverywhere(
  rig: Rig,
  finding: Finding,
  test: ProofTest,
  ownFix: Draft["own_fix"],
): Promise<RecordedRun[]> {
  const { checkout } = rig;
  const suggested = await suggestedFix(checkout, finding);
  const own = ownFix && (await withEdit(checkout, ownFix));
  const atHead = await runAtHead(rig, test);
  if (atHead[0].outcome !== "failed") return atHead;
  const isNew = (await checkout.changes()).some(({ path, status }) => path === finding.path && status === "added");
  const base = isNew ? null : await runTest(rig, test, "base");
  return [
    base ?? { at: "base", outcome: "absent", record: null },
    ...atHead,
    ...(suggested ? [await runTest(rig, test, "fix", suggested)] : []),
    ...(own ? [await runTest(rig, test, "own_fix", own)] : []),
  ];
}

/** Not redacted, as it must run. It goes to the sandbox and nowhere else. */
async function exactText(checkout: Checkout, path: string): Promise<string> {
  return new TextDecoder().decode((await checkout.readBytes(path, "head")) ?? undefined).replaceAll("\r\n", "\n");
}

async function suggestedFix(
  checkout: Checkout,
  { path, lines, suggestedCode }: Finding,
): Promise<Record<string, string> | null> {
  if (path === null || lines?.side !== "head" || suggestedCode === null || suggestedCode.includes(REDACTED))
    return null;
  const rows = (await exactText(checkout, path)).split("\n");
  return { [path]: rows.toSpliced(lines.start - 1, lines.end - lines.start + 1, suggestedCode).join("\n") };
}

async function withEdit(
  checkout: Checkout,
  { path: named, old_text, new_text }: NonNullable<Draft["own_fix"]>,
): Promise<Record<string, string>> {
  const path = toRepoPath(named);
  // Counted in what the model may see, or its guesses at a secret would be answered.
  const found = ((await checkout.readFile(path, "head")) ?? "").split(old_text).length - 1;
  if (found !== 1)
    throw new AppError("invalid", `own_fix.old_text is in ${path} ${found} times, and must be there once.`);
  return { [path]: (await exactText(checkout, path)).replace(old_text, () => new_text) };
}
