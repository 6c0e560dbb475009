import { z } from "zod";
import { AGENT_BRIEFS } from "@/lib/agents/briefs";
import { db, type Transaction } from "@/lib/db/client";
import type { Agent } from "@/lib/db/generated/client";
import { AGENT_NAMES } from "@/lib/review/levels";
import { noSuchEndpoint } from "@/lib/services/connections/model-config-for";
import { DEFAULT_NAME } from "@/lib/services/connections/saved-connection";
import { recordEvent } from "@/lib/services/events";
import { requireChangeableSetup } from "@/lib/services/run-use-case";
import { defineCommand } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { modelChoiceSchema, type ModelChoice } from "./model-choice";

const briefSchema = z
  .string()
  .overwrite((text) => text.replace(/\r\n?/g, "\n").trim())
  .max(10_000, "A brief may have up to 10,000 characters. Longer guidance belongs in the repository's rule files.");

/** What is left out stays as it is. A brief that is blank, or the same as the built-in one, follows the built-in one again. */
export const updateAgent = defineCommand({
  permission: "admin",
  input: z.object({ name: z.enum(AGENT_NAMES), brief: briefSchema.optional(), choice: modelChoiceSchema.optional() }),
  async run(caller, { name, brief, choice }): Promise<null> {
    const { workspaceId } = caller;
    if (choice) await requireChangeableSetup(workspaceId, "models");
    await db().$transaction(async (tx) => {
      await lockWorkspace(tx, workspaceId);
      const data = {
        brief: brief === "" || brief === AGENT_BRIEFS[name].trim() ? null : brief,
        ...(choice && (await columnsOf(tx, workspaceId, choice))),
      };
      const key = { workspaceId, name };
      await tx.agent.upsert({ where: { workspaceId_name: key }, create: { ...key, ...data }, update: data });
      await recordEvent(tx, caller, "agent.changed", name, { brief: data.brief, choice });
    });
    return null;
  },
});

async function columnsOf(
  tx: Transaction,
  workspaceId: string,
  { endpoint, ...own }: ModelChoice,
): Promise<Pick<Agent, "connectionId" | "model" | "effort">> {
  if (endpoint === null || endpoint === DEFAULT_NAME) return { ...own, connectionId: null };
  const connection = await tx.connection.findFirst({ where: { workspaceId, kind: "model", name: endpoint } });
  if (!connection) throw noSuchEndpoint(endpoint);
  return { ...own, connectionId: connection.id };
}
