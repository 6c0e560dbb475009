import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import { isAbsolute } from "./find-file";

export const MAX_SARIF_BYTES = 10 * 1024 * 1024;
const MAX_BASES_IN_A_CHAIN = 10;

const level = z.string().toLowerCase();
const text = z.object({ text: z.string().optional() });
const artifactLocation = z.object({
  uri: z.string().max(10_000).optional(),
  uriBaseId: z.string().optional(),
  index: z.int().optional(),
});
type ArtifactLocation = z.infer<typeof artifactLocation>;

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

const notifications = z.array(z.object({ level: level.optional(), message: text.optional() })).optional();
const invocationSchema = z.object({
  executionSuccessful: z.boolean().optional(),
  workingDirectory: artifactLocation.optional(),
  toolExecutionNotifications: notifications,
  toolConfigurationNotifications: notifications,
});

const runSchema = z.object({
  tool: z.object({ driver: componentSchema, extensions: z.array(componentSchema).optional() }),
  invocations: z.array(invocationSchema).optional(),
  originalUriBaseIds: z.record(z.string(), artifactLocation).optional(),
  artifacts: z.array(z.object({ location: artifactLocation.optional() })).optional(),
  results: z.array(resultSchema).nullish(),
});
const logSchema = z.object({ version: z.literal("2.1.0"), runs: z.array(runSchema) });

export interface LintLocation {
  /** The fullest spelling first, and the tool's own last. */
  uris: string[];
  /** Null when it is about the whole file, or counts in characters. */
  lines: { start: number; end: number } | null;
}

export interface LintResult {
  ruleId: string;
  /** Filled in only when asked for: many results may share one long template. */
  message(): string;
  helpUri: string | null;
  isError: boolean;
  isSecurity: boolean;
  locations: LintLocation[];
}

export interface LintRun {
  tool: string;
  /** The tool says that it did not get to the end. */
  failed: boolean;
  /** The first error that it had in running, such as a file that it could not parse. */
  error: string | null;
  results: LintResult[];
}

/** The problems that a SARIF 2.1.0 log reports, without those that the team has suppressed. */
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

/** A relative URI counts from its `uriBaseId`, which may have one of its own, or else from where the tool ran. */
function urisOf(written: ArtifactLocation, run: z.infer<typeof runSchema>): string[] {
  const file = written.uri ? written : run.artifacts?.[written.index ?? -1]?.location;
  if (!file?.uri) return [];
  const uris = [file.uri];
  const under = (base: ArtifactLocation | undefined): void => {
    const [uri = ""] = uris;
    if (base?.uri && !isAbsolute(uri)) uris.unshift(`${base.uri}/${uri}`);
  };
  let base: ArtifactLocation | undefined = file;
  for (let depth = 0; base?.uriBaseId && depth < MAX_BASES_IN_A_CHAIN; depth++) {
    base = run.originalUriBaseIds?.[base.uriBaseId];
    under(base);
  }
  if (!file.uriBaseId) under(run.invocations?.[0]?.workingDirectory);
  return uris;
}

function readRun(run: z.infer<typeof runSchema>): LintRun {
  const { tool, invocations = [], results } = run;
  const rules = new Map(
    [tool.driver, ...(tool.extensions ?? [])].flatMap(({ rules }) => rules ?? []).map((rule) => [rule.id, rule]),
  );
  const read = (result: z.infer<typeof resultSchema>): LintResult[] => {
    const suppressed = result.suppressions?.some(({ status }) => (status ?? "accepted") === "accepted");
    if (suppressed || !["fail", "open", "review"].includes(result.kind) || result.baselineState === "absent") return [];

    const ruleId = result.ruleId ?? result.rule?.id ?? tool.driver.rules?.[result.ruleIndex ?? -1]?.id ?? "";
    const rule = rules.get(ruleId) ?? tool.driver.rules?.[result.ruleIndex ?? -1];
    const { text, id = "", arguments: values = [] } = result.message;
    const template = text ?? rule?.messageStrings?.[id]?.text ?? ruleId;
    const locations = (result.locations ?? []).flatMap(({ physicalLocation }): LintLocation[] => {
      const uris = urisOf(physicalLocation?.artifactLocation ?? {}, run);
      const { startLine: start = 0, endLine = start } = physicalLocation?.region ?? {};
      return uris.length > 0 ? [{ uris, lines: start > 0 ? { start, end: Math.max(start, endLine) } : null }] : [];
    });
    return [
      {
        ruleId,
        locations,
        message: () => fillIn(template, values),
        helpUri: rule?.helpUri ?? null,
        isError: (result.level ?? rule?.defaultConfiguration?.level) === "error",
        isSecurity:
          rule?.properties?.["security-severity"] !== undefined || !!rule?.properties?.tags?.includes("security"),
      },
    ];
  };
  const error = invocations
    .flatMap((it) => [...(it.toolExecutionNotifications ?? []), ...(it.toolConfigurationNotifications ?? [])])
    .find((notification) => notification.level === "error");
  return {
    error: error ? (error.message?.text ?? "") : null,
    tool: tool.driver.name.slice(0, 80),
    // SARIF sets `results` to null, or leaves it out, when the tool could not run.
    failed: !results || invocations.some(({ executionSuccessful }) => executionSuccessful === false),
    results: (results ?? []).flatMap(read),
  };
}

/** Stops filling in once the text is far longer than any that is shown. */
function fillIn(template: string, values: string[]): string {
  let room = 50_000;
  return template.slice(0, room).replace(/\{(\d+)\}/g, (whole, index: string) => {
    const value = (values[Number(index)] ?? whole).slice(0, Math.max(room, 0));
    room -= value.length;
    return value;
  });
}
