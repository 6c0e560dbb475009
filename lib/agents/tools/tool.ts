import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import type { ToolSpec } from "@/lib/ports/model";

export interface Tool {
  spec: ToolSpec;
  /** The call records something, so an agent may not finish in the turn in which it failed. */
  records: boolean;
  /**
   * Throws `AppError` for anything that the model can mend.
   *
   * @param callKey unique to this call, and the same when the call is repeated after a crash
   */
  call(argumentsJson: string, callKey: string): Promise<string>;
}

interface ToolDefinition<Schema extends z.ZodObject> {
  name: string;
  description: string;
  schema: Schema;
  records?: boolean;
  run(args: z.output<Schema>, callKey: string): Promise<string>;
}

const specsBySchema = new WeakMap<z.ZodObject, ToolSpec["parameters"]>();

export function toolSpec(name: string, description: string, schema: z.ZodObject): ToolSpec {
  let parameters = specsBySchema.get(schema);
  if (!parameters) {
    parameters = { ...z.toJSONSchema(schema, { io: "input" }), $schema: undefined };
    specsBySchema.set(schema, parameters);
  }
  return { name, description, parameters };
}

export function defineTool<Schema extends z.ZodObject>({
  name,
  description,
  schema,
  records = false,
  run,
}: ToolDefinition<Schema>): Tool {
  return {
    spec: toolSpec(name, description, schema),
    records,
    call: async (argumentsJson, callKey) => run(parseArguments(schema, argumentsJson), callKey),
  };
}

export function parseArguments<Schema extends z.ZodObject>(schema: Schema, argumentsJson: string): z.output<Schema> {
  let value: unknown;
  try {
    // Models write null for an argument that they mean to leave out.
    value = JSON.parse(argumentsJson.trim() || "{}", (_key, field: unknown) => field ?? undefined);
  } catch (error) {
    throw new AppError("invalid", `The arguments are not valid JSON: ${messageOf(error)}`);
  }
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new AppError("invalid", `Bad arguments:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
