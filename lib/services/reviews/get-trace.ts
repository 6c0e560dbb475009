import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { loadTranscript } from "@/lib/db/traces";
import type { Message } from "@/lib/ports/model";
import { defineQuery } from "@/lib/services/use-case";

/** Everything that one agent was told and said in one conversation. */
export const getTrace = defineQuery({
  permission: "read",
  input: z.object({ agentRunId: z.string() }),
  async run({ workspaceId }, { agentRunId }): Promise<Message[]> {
    if ((await db().agentRun.count({ where: { id: agentRunId, run: { workspaceId } } })) === 0) {
      throw new AppError("not_found", "There is no such trace in this workspace.");
    }
    const messages = await loadTranscript(workspaceId, agentRunId);
    return messages.map((message) =>
      message.role === "assistant" ? { role: message.role, text: message.text, calls: message.calls } : message,
    );
  },
});
