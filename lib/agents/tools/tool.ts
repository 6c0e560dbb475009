import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import type { ToolSpec } from "@/lib/ports/model";
import { parseJson } from "@/lib/util/parse-json";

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

/** Parsing takes several rounds: a list that was sent as text can hold further values of the wrong type. */
const MAX_ROUNDS = 3;

const specsBySchema = new WeakMap<z.ZodObject, ToolSpec["parameters"]>();

export function toolSpec(name: string, description: string, schema: z.ZodObject): ToolSpec {
  let parameters = specsBySchema.get(schema);
  if (!parameters) {
    const override = ({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void => {
      // Leave out these bounds: they cost tokens in every request, and no model comes near them.
      if (jsonSchema.minLength === 1) delete jsonSchema.minLength;
      if (Number(jsonSchema.maxLength) >= 10_000) delete jsonSchema.maxLength;
      if (Number(jsonSchema.maximum) >= 10_000) delete jsonSchema.maximum;
    };
    parameters = { ...z.toJSONSchema(schema, { io: "input", override }), $schema: undefined };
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
  for (let round = 0; ; round++) {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    if (round === MAX_ROUNDS) throw new AppError("invalid", `Bad arguments:\n${z.prettifyError(parsed.error)}`);
    for (const issue of parsed.error.issues) value = changeAt(value, issue.path, (given) => asMeant(given, issue));
  }
}

/**
 * Converts a value of the wrong type or letter case when its meaning is clear. Other values are left for validation to
 * refuse.
 */
function asMeant(given: unknown, issue: z.core.$ZodIssue): unknown {
  if (issue.code === "invalid_value" && typeof given === "string") {
    const plain = (word: unknown): string =>
      String(word)
        .toLowerCase()
        .replace(/[\s_-]/g, "");
    return issue.values.find((allowed) => plain(allowed) === plain(given)) ?? given;
  }
  // A fraction given as a percentage. A value up to 10 is ambiguous, since it could be a score out of ten.
  if (issue.code === "too_big" && issue.maximum === 1 && typeof given === "number" && given > 10 && given <= 100)
    return given / 100;
  if (issue.code !== "invalid_type") return given;
  if (issue.expected === "string") return typeof given === "number" ? String(given) : given;
  if (typeof given !== "string") return given;
  if (given.trim() === "") return undefined;
  if (issue.expected === "number") return numberIn(given) ?? given;
  const read = parseJson(issue.expected === "boolean" ? given.toLowerCase() : given);
  return issue.expected === "array" && !Array.isArray(read) ? [given] : (read ?? given);
}

/** Also reads `90%`, and the start of a range such as `12-14`. */
function numberIn(text: string): number | undefined {
  const [, digits, percent] = /^(-?[\d.]+) ?(?:(%)|[-–] ?\d+)?$/.exec(text.trim()) ?? [];
  const value = Number(digits) / (percent ? 100 : 1);
  return Number.isFinite(value) ? value : undefined;
}

function changeAt(value: unknown, [key, ...rest]: PropertyKey[], change: (given: unknown) => unknown): unknown {
  if (key === undefined) return change(value);
  if (typeof value !== "object" || value === null) return value;
  return Object.assign(value, { [key]: changeAt(Reflect.get(value, key), rest, change) });
}

/** The `at` argument of the tools that read code: which side of the change to read. */
export const atSchema = z.enum(["head", "base"]).default("head").describe("base: before the change.");
