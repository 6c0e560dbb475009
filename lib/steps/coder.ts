import { createTwoFilesPatch } from "diff";
import { z } from "zod";
import coderBrief from "@/lib/agents/briefs/coder.md";
import { describeRun } from "@/lib/agents/describe-run";
import { untrusted, withoutHtmlComments } from "@/lib/agents/prompts/untrusted";
import { savedValue } from "@/lib/agents/saved-value";
import { agentStarter, askAgent } from "@/lib/agents/start-agent";
import { editTools } from "@/lib/agents/tools/edit-tools";
import { EditedCheckout } from "@/lib/agents/tools/edited-checkout";
import { readTools } from "@/lib/agents/tools/read-tools";
import { defineTool, type Tool } from "@/lib/agents/tools/tool";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { Proposal } from "@/lib/ports/host-writer";
import { fenced } from "@/lib/review/publish/fence";
import { loadRules } from "@/lib/rules/load-rules";
import { redact } from "@/lib/secrets/redact";
import { promptOf } from "./prompt-of";
import { hostWriterOf } from "./speak";
import type { RunStepContext, Step } from "./step";

/** The search for a diff is quadratic in the lines that differ. */
const MAX_SHOWN_EDITS = 4_000;

const wordsSchema = z.object({ title: z.string().trim().min(1).max(200), body: z.string().trim().max(20_000) });
const proposalSchema = wordsSchema.extend({ edits: z.record(z.string(), z.string().nullable()) });
const commandSchema = z.object({ command: z.string().min(1).max(2_000) });

/** A retry after a refused push sends the same change again, and asks no model. */
export const coder: Step<RunStepContext> = async (context) => {
  const { store, signal } = context;
  const kept = savedValue(store, "coder/proposal", proposalSchema);
  const [checkout, saved] = await Promise.all([context.checkout(), kept.read()]);
  const proposal = saved ?? (await writeChange(checkout, context));
  if (!saved) await kept.write(proposal);
  const sent = await hostWriterOf(context).propose(proposal, signal);
  return { text: `${sent}\n\n${fenced(await patchOf(proposal, checkout), "diff")}` };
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
      tools: [...readTools(edited.view()), ...editTools(edited), ...(await commandTool(edited, checkout, context))],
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

/** None where there is no sandbox: nothing runs outside one. */
async function commandTool(
  edited: EditedCheckout,
  checkout: Checkout,
  { sandbox: open, signal }: RunStepContext,
): Promise<Tool[]> {
  const sandbox = await open().catch((error: unknown) => {
    if (!(error instanceof AppError)) throw error;
    return null;
  });
  if (!sandbox) return [];
  const { setup, test, runnable } = await loadRules(checkout);
  return [
    defineTool({
      name: "run_command",
      description: `Run a shell command on a scratch copy with your edits, without network. What it changes is lost.${test ? ` The tests run with: ${test}` : ""}`,
      schema: commandSchema,
      // So that it runs after the edits of the same turn.
      records: true,
      run: async ({ command }) =>
        describeRun(
          await sandbox.run({ checkout, at: "head", command: runnable(command), setup, files: edited.edits }, signal),
        ),
    }),
  ];
}

async function patchOf({ edits }: Proposal, checkout: Checkout): Promise<string> {
  const patches = Object.entries(edits).map(async ([path, text]) => {
    const before = (await checkout.readFile(path, "head")) ?? "";
    const after = await redact(text ?? "", path);
    const options = { stripTrailingCr: true, maxEditLength: MAX_SHOWN_EDITS };
    const patch = createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, options);
    return (
      patch?.replace(/^=+\n/, "") ??
      `--- a/${path}\n+++ b/${path}\n(Over ${MAX_SHOWN_EDITS} lines differ, which are not shown.)\n`
    );
  });
  return (await Promise.all(patches)).join("").trimEnd();
}
