import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";

export const MAX_SARIF_BYTES = 10 * 1024 * 1024;

const level = z.enum(["none", "note", "warning", "error"]);
const text = z.object({ text: z.string().optional() });
const artifactLocation = z.object({ uri: z.string().optional(), index: z.int().optional() });

const ruleSchema = z.object({
  id: z.string(),
  helpUri: z.string().optional(),
  messageStrings: z.record(z.string(), text).optional(),
  defaultConfiguration: z.object({ level: level.optional() }).optional(),
  properties: z
    .object({ tags: z.array(z.string()).optional(), "security-severity": z.unknown().optional() })
    .optional(),
});
const componentSchema = z.object({ name: z.string().trim().min(1), rules: z.array(ruleSchema).nullish() });

const resultSchema = z.object({
  ruleId: z.string().nullish(),
  ruleIndex: z.int().optional(),
  rule: z.object({ id: z.string().optional() }).optional(),
  level: level.optional(),
  kind: z.string().default("fail"),
  baselineState: z.string().optional(),
  suppressions: z.array(z.object({ status: z.string().optional() })).nullish(),
  message: text.extend({ id: z.string().optional(), arguments: z.array(z.string()).optional() }),
  locations: z
    .array(
      z.object({
        physicalLocation: z
          .object({
            artifactLocation: artifactLocation.optional(),
            region: z.object({ startLine: z.int().optional(), endLine: z.int().optional() }).optional(),
          })
          .optional(),
      }),
    )
    .nullish(),
});

const runSchema = z.object({
  tool: z.object({ driver: componentSchema, extensions: z.array(componentSchema).optional() }),
  invocations: z.array(z.object({ executionSuccessful: z.boolean().optional() })).optional(),
  artifacts: z.array(z.object({ location: artifactLocation.optional() })).optional(),
  results: z.array(resultSchema).nullish(),
});
const logSchema = z.object({ version: z.literal("2.1.0"), runs: z.array(runSchema).min(1) });

export interface LintResult {
  ruleId: string;
  message: string;
  helpUri: string | null;
  isError: boolean;
  isSecurity: boolean;
  /** As the tool wrote it. */
  uri: string;
  /** Null when it is about the whole file. */
  lines: { start: number; end: number } | null;
}

export interface LintRun {
  tool: string;
  /** The tool says that it did not get to the end. */
  failed: boolean;
  results: LintResult[];
}

/** The problems that a SARIF 2.1.0 log reports at a file, without those that the team has suppressed. */
export function parseSarif(name: string, json: string): LintRun[] {
  if (json.length > MAX_SARIF_BYTES) throw sarifTooLarge(name);
  try {
    return logSchema.parse(JSON.parse(json)).runs.map(readRun);
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue ? `${z.core.toDotPath(issue.path) || "the top"}: ${issue.message}` : messageOf(error);
    throw new AppError("invalid", `${name} is not a SARIF 2.1.0 log: ${cause}`);
  }
}

export function sarifTooLarge(name: string): AppError {
  return new AppError("too_large", `${name} is over 10 MB. Run the linter on the changed files only.`);
}

function readRun({ tool, invocations, artifacts, results }: z.infer<typeof runSchema>): LintRun {
  const rules = new Map(
    [tool.driver, ...(tool.extensions ?? [])].flatMap(({ rules }) => rules ?? []).map((rule) => [rule.id, rule]),
  );
  const read = (result: z.infer<typeof resultSchema>): LintResult[] => {
    const { artifactLocation: file, region } = result.locations?.[0]?.physicalLocation ?? {};
    const uri = file?.uri ?? artifacts?.[file?.index ?? -1]?.location?.uri;
    const suppressed = result.suppressions?.some(({ status }) => (status ?? "accepted") === "accepted");
    if (!uri || suppressed || !["fail", "open", "review"].includes(result.kind) || result.baselineState === "absent")
      return [];

    const ruleId = result.ruleId ?? result.rule?.id ?? tool.driver.rules?.[result.ruleIndex ?? -1]?.id ?? "";
    const rule = rules.get(ruleId);
    const { text, id = "", arguments: values = [] } = result.message;
    const template = text ?? rule?.messageStrings?.[id]?.text ?? ruleId;
    const start = region?.startLine;
    return [
      {
        ruleId,
        uri,
        message: template.replace(/\{(\d+)\}/g, (whole, index: string) => values[Number(index)] ?? whole),
        helpUri: rule?.helpUri ?? null,
        isError: (result.level ?? rule?.defaultConfiguration?.level) === "error",
        isSecurity:
          rule?.properties?.["security-severity"] !== undefined || !!rule?.properties?.tags?.includes("security"),
        lines: start ? { start, end: Math.max(start, region?.endLine ?? start) } : null,
      },
    ];
  };
  return {
    tool: tool.driver.name.slice(0, 80),
    // SARIF sets `results` to null, or leaves it out, when the tool could not run.
    failed: !results || !!invocations?.some(({ executionSuccessful }) => executionSuccessful === false),
    results: (results ?? []).flatMap(read),
  };
}
