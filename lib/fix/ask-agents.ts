import { z } from "zod";
import { SHARED_BRIEFS } from "@/lib/agents/briefs";
import { clipMiddle } from "@/lib/agents/prompts/clip";
import { describeFindings } from "@/lib/agents/prompts/describe-findings";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { askAgent } from "@/lib/agents/start-agent";
import { EditedCheckout } from "@/lib/agents/tools/edited-checkout";
import { readTools } from "@/lib/agents/tools/read-tools";
import type { Edits } from "@/lib/ports/host-writer";
import { runCommand } from "@/lib/replay/run-test";
import { fixSchema, type Fix, type Reading } from "@/lib/review/fix";
import { redact } from "@/lib/secrets/redact";
import type { Before } from "./before";
import { keptAs, rigFor, starterFor, type FixJob } from "./bench";
import coderBrief from "./briefs/coder.md";
import readerBrief from "./briefs/reader.md";
import { coderTools, wordsSchema } from "./coder-tools";
import { shownPatch } from "./patch";

const MAX_PATCH_CHARACTERS = 100_000;
const READER_TURNS = 12;

export const draftSchema = z.union([
  fixSchema.pick({ title: true, body: true, edits: true }),
  z.object({ failure: z.string() }),
]);
export type Draft = z.infer<typeof draftSchema>;

const verdictSchema = z.object({
  verdict: z.enum(["accept", "object"]),
  reason: z
    .string()
    .trim()
    .min(1)
    .max(2_000)
    .describe("In a sentence or two. With object: what goes wrong, and where."),
});

/** @param again the edits to go on from, and what was wrong with them */
export async function askCoder(
  job: FixJob,
  before: Before,
  name: string,
  again?: { edits: Edits; feedback: string },
): Promise<Draft> {
  const { checkout, store, settings } = job;
  const { baseline, tests } = before;
  const edited = await EditedCheckout.open(checkout, store, keptAs(job, `${name}-edits`), {
    edits: again?.edits ?? (await newAmong(tests, job)),
    frozen: Object.keys(tests),
  });
  const shell =
    "obstacle" in baseline
      ? null
      : {
          test: baseline.run.command,
          run: (command: string) => runCommand(rigFor(job, name), { label: "fix", command, files: {} }, edited.edits),
        };
  const soFar = again && clipMiddle(await shownPatch(again.edits, checkout), MAX_PATCH_CHARACTERS);
  const task = [
    "Your role: coder.",
    await describeTargets(before),
    ...(soFar ? [`# Your patch so far, which is applied\n${untrusted("patch", soFar)}`, again.feedback] : []),
    `Write the title and the body in ${settings.language}.`,
  ];
  const { answer, failure } = await askAgent(
    await starterFor(job, name),
    {
      agent: "coder",
      on: await job.modelFor("engineer"),
      assignment: { task: "fix" },
      opening: [
        { role: "system", text: coderBrief },
        { role: "user", text: task.join("\n\n") },
      ],
      tools: coderTools(edited, shell),
    },
    { name: "submit_fix", description: "Hand in your edits, which ends your work.", schema: wordsSchema },
  );
  if (!answer) return { failure };
  return {
    title: await redact(answer.title.replace(/\s+/g, " ")),
    body: await redact(answer.body),
    edits: edited.edits,
  };
}

/** A finding's test may have been committed already. */
async function newAmong(tests: Record<string, string>, { checkout }: FixJob): Promise<Edits> {
  const existing = new Set(await checkout.listFiles("head"));
  return Object.fromEntries(Object.entries(tests).filter(([path]) => !existing.has(path)));
}

/** @param objection its own, to the patch before this one */
export async function askReader(
  job: FixJob,
  before: Before,
  name: string,
  fix: Omit<Fix, "reading">,
  objection?: string,
): Promise<Reading> {
  if (fix.shownPatch.length > MAX_PATCH_CHARACTERS)
    return { outcome: "unread", text: "The patch is too large for the second agent to read." };
  const patched = await EditedCheckout.open(job.checkout, job.store, keptAs(job, `${name}-edits`), fix);
  const task = [
    "Your role: patch_reader.",
    readerBrief,
    await describeTargets(before),
    `# The patch\n${untrusted("patch", fix.shownPatch)}`,
    untrusted("the coder's words", `${fix.title}\n\n${fix.body}`),
    untrusted("what the test runs showed", fix.reason),
    ...(objection
      ? [`The coder has had this objection. Judge whether it stands.\n${untrusted("objection", objection)}`]
      : []),
    `Write the reason in ${job.settings.language}.`,
  ];
  const { answer, failure } = await askAgent(
    await starterFor(job, name),
    {
      agent: "patch_reader",
      on: await job.modelFor("architect"),
      assignment: { task: "read_patch" },
      maxTurns: READER_TURNS,
      opening: [
        { role: "system", text: SHARED_BRIEFS.panel },
        { role: "user", text: task.join("\n\n") },
      ],
      tools: readTools(patched.view()),
    },
    { name: "judge_patch", description: "Give your verdict, which ends your work.", schema: verdictSchema },
  );
  if (!answer) return { outcome: "unread", text: `The second agent did not finish. ${failure}` };
  return { outcome: answer.verdict === "accept" ? "accepted" : "objected", text: await redact(answer.reason) };
}

async function describeTargets({ targets }: Before): Promise<string> {
  const details = targets.map((target) => {
    const { id, suggestedCode: suggestion } = target.finding;
    const test = target.test
      ? untrusted(
          "its test, which fails at the head",
          `${target.test.path}\n$ ${target.test.command}\n${clipMiddle(target.run.output, 3_000)}`,
        )
      : `It has no test that fails at the head.\n${untrusted("why", target.reason)}`;
    return [`## Finding ${id}`, ...(suggestion ? [untrusted("the reviewer's suggestion", suggestion)] : []), test].join(
      "\n",
    );
  });
  const findings = targets.map(({ finding }) => finding);
  return redact([describeFindings(findings, 30_000), ...details].join("\n\n"));
}
