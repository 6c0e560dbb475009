import { isDeepStrictEqual } from "node:util";
import { clipMiddle } from "@/lib/agents/prompts/clip";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { AppError } from "@/lib/app-error";
import { judgeFix, MAX_FINDINGS_PER_FIX, readingSchema, type Fix, type Reading } from "@/lib/review/fix";
import { redact } from "@/lib/secrets/redact";
import { askCoder, askReader, draftSchema, type Draft } from "./ask-agents";
import { examineHead, type Before } from "./before";
import { once, type FixJob } from "./bench";
import { checkedSchema, checkPatch } from "./check-patch";
import { exactPatch, shownPatch } from "./patch";

export type { FixJob };

/** How often the coder hands in a patch while its tests fail. */
const MAX_TRIES = 3;

type Candidate = Omit<Fix, "reading">;
type Written = Exclude<Draft, { failure: string }>;

/** Calling it again within an attempt carries on from the store. Throws `AppError` where no patch was written. */
export async function writeFix(job: FixJob): Promise<Fix> {
  if (job.findings.length === 0 || job.findings.length > MAX_FINDINGS_PER_FIX)
    throw new AppError("invalid", `A fix takes from 1 to ${MAX_FINDINGS_PER_FIX} findings.`);
  const before = await examineHead(job);
  const candidate = await codeUntilTestsPass(job, before);
  const read = (name: string, patch: Candidate, objection?: string): Promise<Reading> =>
    once(job, { stage: "reading", name, schema: readingSchema }, () => askReader(job, before, name, patch, objection));
  const reading = await read("read-1", candidate);
  if (reading.outcome !== "objected") return { ...candidate, reading };

  const revised = await revise(job, before, candidate, reading.text);
  if (!revised) return { ...candidate, reading };
  const second = await read("read-2", revised, reading.text);
  // Only its author can withdraw an objection.
  return { ...revised, reading: second.outcome === "unread" ? reading : second };
}

async function codeUntilTestsPass(job: FixJob, before: Before): Promise<Candidate> {
  const code = (name: string, again?: Parameters<typeof askCoder>[3]): Promise<Draft> =>
    once(job, { stage: "coding", name, schema: draftSchema }, () => askCoder(job, before, name, again));
  const first = await code("code-1");
  if ("failure" in first) throw new AppError("upstream", `The coder did not finish. ${first.failure}`);
  if (!changesCode(first, before)) throw new AppError("invalid", `The coder changed nothing. ${first.body}`);

  let candidate = await check(job, before, "check-1", first);
  for (let round = 2; round <= MAX_TRIES && candidate.label === "tests_fail"; round++) {
    const next = await code(`code-${round}`, { edits: candidate.edits, feedback: describeFailures(candidate) });
    if ("failure" in next || !changesCode(next, before)) break;
    if (isDeepStrictEqual(next.edits, candidate.edits)) return { ...candidate, ...next };
    candidate = await check(job, before, `check-${round}`, next);
  }
  return candidate;
}

/** Null when the answer to the objection is no better to hand over than the patch that drew it. */
async function revise(job: FixJob, before: Before, earlier: Candidate, objection: string): Promise<Candidate | null> {
  const feedback = `# A second agent objects\n${untrusted("objection", objection)}\nIf it is right, mend the patch. If not, change nothing, and say why in the body.`;
  const next = await once(job, { stage: "revising", name: "revise", schema: draftSchema }, () =>
    askCoder(job, before, "revise", { edits: earlier.edits, feedback }),
  );
  if ("failure" in next || !changesCode(next, before)) return null;
  if (isDeepStrictEqual(next.edits, earlier.edits)) return { ...earlier, ...next };
  const revised = await check(job, before, "check-revised", next);
  return revised.label === "tests_fail" && earlier.label !== "tests_fail" ? null : revised;
}

function changesCode({ edits }: Written, { tests }: Before): boolean {
  return Object.keys(edits).some((path) => !Object.hasOwn(tests, path));
}

async function check(job: FixJob, before: Before, name: string, written: Written): Promise<Candidate> {
  const { checkout } = job;
  const { edits } = written;
  const checked = await once(job, { stage: "testing", name, schema: checkedSchema }, async () => {
    const made = await checkPatch(job, before, edits);
    for (const finding of made.findings) {
      finding.title = await redact(finding.title);
      finding.reason = await redact(finding.reason);
    }
    return made;
  });
  return {
    ...written,
    ...checked,
    ...judgeFix(checked),
    headSha: checkout.commits.headSha,
    patch: await exactPatch(edits, checkout),
    shownPatch: await shownPatch(edits, checkout),
  };
}

function describeFailures({ reason, runs }: Candidate): string {
  const failed = runs.filter(({ name, exitCode }) => exitCode !== 0 && name.endsWith("with the patch"));
  const outputs = failed.map(({ command, output }) =>
    untrusted("output", `$ ${command}\n${clipMiddle(output, 8_000)}`),
  );
  return ["# The tests fail", untrusted("result", reason), ...outputs, "Mend the patch."].join("\n");
}
