import { z } from "zod";
import type { Turn } from "@/lib/agents/turns";
import type { ToolSpec } from "@/lib/ports/model";
import type { AgentOutcome } from "@/lib/review/agent-run";
import { parseArguments, toolSpec } from "./tool";

export type Finish = Omit<Extract<AgentOutcome, { status: "finished" }>, "status">;

/** The call that ends an agent's work. */
export interface Ending {
  spec(): ToolSpec;
  name: string;
  /**
   * Throws `AppError` for anything that the model can mend.
   *
   * @param turns all so far, with the one that holds this call last
   */
  read(argumentsJson: string, turns: Turn[]): Promise<Finish>;
  /** Called when the agent has finished or failed, and perhaps again after a crash. */
  close?(turns: Turn[], agentRunId: string): Promise<void>;
}

export const finishSchema = z.object({
  summary: z.string().max(100_000),
  confidence: z.number().min(0).max(1).describe("How sure you are of your work as a whole."),
});

export const FINISH: Ending = {
  name: "finish",
  spec: () => toolSpec("finish", "End your work. Call it in the same turn as your last other calls.", finishSchema),
  read: async (argumentsJson) => parseArguments(finishSchema, argumentsJson),
};

export interface EndingDefinition<Schema extends z.ZodObject> {
  name: string;
  description: string;
  schema: Schema;
  /** Throws `AppError` to send the answer back. */
  check?(answer: z.output<Schema>): void | Promise<void>;
}

/** An ending whose arguments are the agent's answer. They are stored with its outcome, and so survive a crash. */
export function defineEnding<Schema extends z.ZodObject>({
  name,
  description,
  schema,
  check,
}: EndingDefinition<Schema>): Ending {
  return {
    name,
    spec: () => toolSpec(name, description, schema),
    async read(argumentsJson) {
      const answer = parseArguments(schema, argumentsJson);
      await check?.(answer);
      return { summary: "", confidence: null, answer: z.json().parse(answer) };
    },
  };
}
