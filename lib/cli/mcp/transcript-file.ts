import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { readTranscriptFile } from "@/lib/cli/panels/braintrust";
import { PANEL_TOOLS } from "@/lib/mcp/panel-tools";
import { toChatMessage } from "@/lib/panels/transcripts/chat-messages";

const { inputSchema, ...rest } = PANEL_TOOLS.convene_braintrust;

/** On stdio the conversation may be a file, since that is on this machine. */
export const BRAINTRUST_WITH_FILE = {
  ...rest,
  inputSchema: inputSchema.extend({
    file: z
      .string()
      .optional()
      .describe("Or the absolute path of its transcript: chat messages in JSON, or a Claude Code or Codex JSONL file."),
  }),
};
type Arguments = z.infer<typeof BRAINTRUST_WITH_FILE.inputSchema>;

/** The same call with the file's messages in its place, and what the file held that they do not. */
export async function inlineFile({
  file,
  ...args
}: Arguments): Promise<{ args: Record<string, unknown>; notes: string[] }> {
  if (file === undefined) return { args, notes: [] };
  if (args.messages ?? args.conversation_id)
    throw new AppError("invalid", "Give only one of file, messages and conversation_id.");
  const { messages, forked, notes } = await readTranscriptFile(file);
  return { args: { ...args, messages: messages.map(toChatMessage), is_document: !forked }, notes };
}
