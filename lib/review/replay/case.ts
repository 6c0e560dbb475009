import { z } from "zod";

const TRACE_PREFIX = "trace:";
const words = (field: string, max: number): z.ZodString =>
  z
    .string(`${field} must be given, as text.`)
    .overwrite((text) => text.replace(/\r\n?/g, "\n").trim())
    .min(1, `${field} is empty.`)
    .max(max, `${field} has more than ${max} characters.`);

export const replayCaseSchema = z.strictObject(
  {
    id: words("id", 200),
    intent: words("intent", 120_000),
    expected_outcome: words("expected_outcome", 10_000),
    source_trace_refs: z
      .array(
        z
          .string("A trace reference is text.")
          .trim()
          .regex(/^trace:[\w-]{1,100}$/, "A trace reference reads trace:ID."),
        "source_trace_refs must be a list.",
      )
      .min(1, "source_trace_refs needs at least one trace.")
      .max(10, "source_trace_refs has more than 10 traces."),
  },
  {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `A case has exactly four fields, and ${issue.keys.join(", ")} is not among them.`
        : "A case is a JSON object.",
  },
);
export type ReplayCase = z.infer<typeof replayCaseSchema>;

export function readCase(
  value: unknown,
): { given: ReplayCase; problem?: undefined } | { given?: undefined; problem: string } {
  const { data, error } = replayCaseSchema.safeParse(value);
  return error
    ? { problem: `The case is malformed. ${[...new Set(error.issues.map(({ message }) => message))].join(" ")}` }
    : { given: data };
}

export function traceRef(id: string): string {
  return `${TRACE_PREFIX}${id}`;
}

export function traceIdOf(ref: string): string {
  return ref.slice(TRACE_PREFIX.length);
}
