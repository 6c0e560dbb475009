import { z } from "zod";
import coderBrief from "@/lib/agents/briefs/coder.md";
import { clip } from "@/lib/agents/prompts/clip";
import { untrusted, withoutHtmlComments } from "@/lib/agents/prompts/untrusted";
import { savedValue } from "@/lib/agents/saved-value";
import { agentStarter, askAgent } from "@/lib/agents/start-agent";
import { EditedCheckout } from "@/lib/agents/tools/edited-checkout";
import { AppError } from "@/lib/app-error";
import { coderTools, wordsSchema, type Shell } from "@/lib/fix/coder-tools";
import { shownPatch } from "@/lib/fix/patch";
import type { Checkout } from "@/lib/ports/checkout";
import type { Proposal } from "@/lib/ports/host-writer";
import { fenced } from "@/lib/review/publish/fence";
import { redact } from "@/lib/secrets/redact";
import { promptOf } from "./prompt-of";
import { hostWriterOf } from "./speak";
import type { RunStepContext, Step } from "./step";

const MAX_SHOWN_CHARACTERS = 200_000;

const proposalSchema = wordsSchema.extend({ edits: z.record(z.string(), z.string().nullable()) });

/** A retry after a refused push sends the same change again, and asks no model. */
export const coder: Step<RunStepContext> = async (context) => {
  const { store, signal } = context;
  const kept = savedValue(store, "coder/proposal", proposalSchema);
  const [checkout, saved] = await Promise.all([context.checkout(), kept.read()]);
  const proposal = saved ?? (await writeChange(checkout, context));
  if (!saved) await kept.write(proposal);
  const sent = await hostWriterOf(context).propose(proposal, signal);
  const patch = clip(await shownPatch(proposal.edits, checkout), MAX_SHOWN_CHARACTERS).trimEnd();
  return { text: `${sent}\n\n${fenced(patch, "diff")}` };
};

async function writeChange(checkout: Checkout, context: RunStepContext): Promise<Proposal> {
  const { store, settings } = context;
  const edited = await EditedCheckout.open(checkout, store, `coder/edits-${store.attempt}`);
  const ticket = `# The ticket\n${untrusted("ticket", withoutHtmlComments(settings.inputs.ticket ?? ""))}`;
  const task = [
    "Your role: coder.",
    "Look for AGENTS.md and CONTRIBUTING.md first.",
    await promptOf(context),
    `Write the title and the body in ${settings.language}.`,
  ];
  const { answer, failure } = await askAgent(
    await agentStarter(context),
    {
      agent: "coder",
      on: await context.modelFor("engineer"),
      assignment: { task: "code" },
      opening: [
        { role: "system", text: coderBrief },
        { role: "user", text: ticket },
        { role: "user", text: task.filter(Boolean).join("\n\n") },
      ],
      tools: coderTools(edited, await shellFor(edited, checkout, context)),
    },
    {
      name: "propose_change",
      description: "Hand in your edits as a draft pull request, which ends your work.",
      schema: wordsSchema,
    },
  );
  if (answer === null) throw new AppError("upstream", `The coder did not finish, so nothing was pushed. ${failure}`);
  const title = await redact(answer.title);
  const body = await redact(answer.body);
  if (Object.keys(edited.edits).length === 0) throw new AppError("invalid", `The coder changed nothing. ${body}`);
  return { title, body, edits: edited.edits };
}

async function shellFor(
  edited: EditedCheckout,
  checkout: Checkout,
  { sandbox: open, signal }: RunStepContext,
): Promise<Shell | null> {
  const sandbox = await open().catch((error: unknown) => {
    if (!(error instanceof AppError)) throw error;
    return null;
  });
  if (!sandbox) return null;
  const { setup, suite, runnable } = await sandbox.commands(checkout);
  return {
    test: suite,
    run: (command) =>
      sandbox.run({ checkout, at: "head", command: runnable(command), setup, files: edited.edits }, signal),
  };
}
