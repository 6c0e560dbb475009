import { z } from "zod";
import { describeRun } from "@/lib/agents/describe-run";
import { editTools } from "@/lib/agents/tools/edit-tools";
import type { EditedCheckout } from "@/lib/agents/tools/edited-checkout";
import { readTools } from "@/lib/agents/tools/read-tools";
import { defineTool, type Tool } from "@/lib/agents/tools/tool";
import type { SandboxRun } from "@/lib/ports/sandbox";

const commandSchema = z.object({ command: z.string().min(1).max(2_000) });

/** What a coder says of its change. */
export const wordsSchema = z.object({ title: z.string().trim().min(1).max(200), body: z.string().trim().max(20_000) });

export interface Shell {
  /** The repository's test command. */
  test: string | null;
  /** In the sandbox, with the edits as they are then. */
  run(command: string): Promise<Pick<SandboxRun, "exitCode" | "limit" | "output">>;
}

/** @param shell null where there is no sandbox: nothing runs outside one */
export function coderTools(edited: EditedCheckout, shell: Shell | null): Tool[] {
  const tools = [...readTools(edited.view()), ...editTools(edited)];
  if (!shell) return tools;
  const runCommand = defineTool({
    name: "run_command",
    description: `Run a shell command on a scratch copy with your edits, without network. What it changes is lost.${shell.test ? ` The tests run with: ${shell.test}` : ""}`,
    schema: commandSchema,
    // So that it runs after the edits of the same turn.
    records: true,
    run: async ({ command }) => describeRun(await shell.run(command)),
  });
  return [...tools, runCommand];
}
