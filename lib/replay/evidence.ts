import type { ReplaySession } from "@/lib/ports/replay";
import type { ArtifactStore } from "@/lib/ports/store";
import { fenced } from "@/lib/review/publish/fence";
import { EVIDENCE_FOLDER, type Evidence, type ReplayResult } from "@/lib/review/replay/result";

export const CASE_REVIEWER_TURNS = 24;

export interface Observed extends Omit<Evidence, "refs"> {
  /** What was replayed, and on what. */
  inputs: object;
  results: object[];
  /** In a sentence or two. */
  actual: string;
}

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

async function writeFiles(session: ArtifactStore, files: Record<string, string>): Promise<string[]> {
  for (const [name, text] of Object.entries(files))
    await session.saveArtifact(EVIDENCE_FOLDER + name, Buffer.from(text));
  return Object.keys(files).map((name) => EVIDENCE_FOLDER + name);
}

/** Code writes these from what it saw. No agent has a tool that writes to the folder. */
export async function writeEvidence(
  session: Pick<ReplaySession, "id" | "frozen"> & ArtifactStore,
  { inputs, results, actual, failures, obstacle }: Observed,
): Promise<Evidence> {
  const { id, expected_outcome: expected } = session.frozen;
  const refs = await writeFiles(session, {
    "manifest.json": json({ replay: session.id, case: session.frozen, ...inputs }),
    "replay-results.json": json(results),
    "comparison.json": json({ expected, actual, failures, obstacle }),
    "report.md": [
      "# Replay",
      fenced(id),
      "## Expected",
      fenced(expected),
      "## Actual",
      fenced([...new Set([actual, ...failures])].join("\n")),
      "",
    ].join("\n\n"),
  });
  return { refs, failures, obstacle };
}

/** For a replay that someone asked for. */
export async function writeReview(session: ReplaySession, result: ReplayResult): Promise<void> {
  const review = [
    `# ${result.status}`,
    fenced([result.summary, result.reason].filter(Boolean).join("\n")),
    ...result.evidence_refs.map((ref) => `- ${ref}`),
    "",
  ];
  await writeFiles(session, { "review.md": review.join("\n\n"), "reviewer-output.json": json(result) });
}
