import { stringify } from "yaml";
import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { conditionOf, STEP_TYPES, upstreamOf, type Graph, type GraphNode } from "@/lib/review/graph";
import { REVIEWER_ROLES } from "@/lib/review/levels";
import { parseYaml, type Parsed } from "@/lib/util/parse-yaml";
import { checkGlob } from "@/lib/util/path-globs";
import { findMistakes } from "./mistakes";
import { STEP_KINDS } from "./step-kinds";

export const MAX_YAML_CHARACTERS = 100_000;
const MAX_STEPS = 40;

const NAME_HINT = "A name starts with a letter, and has at most 40 letters, digits and underscores.";
export const nameSchema = z
  .string(NAME_HINT)
  .trim()
  .toLowerCase()
  .regex(/^[a-z]\w{0,39}$/, NAME_HINT);

const list = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z.preprocess((value) => (typeof value === "string" ? [value] : (value ?? [])), z.array(item));

const oneOf = <Name extends string>(what: string, names: readonly Name[]): z.ZodType<Name> =>
  z.preprocess(
    (typed) => (typeof typed === "string" ? typed.toLowerCase().replace(/[ -]/g, "_") : typed),
    z.enum(names, {
      error: ({ input }) =>
        `${input == null ? `Name the ${what}` : `There is no ${what} "${String(input)}"`}. Choose from ${names.join(", ")}.`,
    }),
  );

const template = z.string("This must be text. Put it in quotes if it starts with {{.").trim().max(20_000);

const stepSchema = z
  .strictObject({
    id: nameSchema,
    type: oneOf("step type", STEP_TYPES),
    title: z.string().trim().min(1).max(60).optional(),
    needs: list(z.string().trim().toLowerCase()).transform((ids) => ids.filter(Boolean)),
    when: z.string().trim().optional(),
    agent: oneOf("agent", REVIEWER_ROLES).optional(),
    prompt: template.optional(),
    paths: list(
      z.string().trim().min(1, "A glob is empty. Put one that starts with ! in quotes.").superRefine(checkGlob),
    ).optional(),
    routes: z.record(nameSchema, z.string().trim().min(1).max(1_000)).optional(),
    body: template.min(1).optional(),
  })
  .transform(({ id, type, title, ...rest }): GraphNode => ({
    id,
    type,
    title: title ?? (rest.agent ? `Review: ${rest.agent}` : STEP_KINDS[type].title),
    ...rest,
  }));

/** Names are kept in lower case, and a jury's results in upper case. */
function withConditionsInCase(nodes: GraphNode[]): GraphNode[] {
  return nodes.map((node) => {
    const condition = conditionOf({ when: node.when?.toLowerCase() });
    if (!condition) return node;
    const { step, output } = condition;
    const ofJury = nodes.some(({ id, type }) => id === step && type === "jury");
    return { ...node, when: `${step}=${ofJury ? output.toUpperCase() : output}` };
  });
}

const inputSchema = z.preprocess(
  (value) => value || {},
  z.strictObject({ description: z.string().max(300).optional(), default: z.string().max(20_000).optional() }),
);

const definitionSchema = z
  .strictObject({
    description: z.string().trim().max(300).default(""),
    inputs: z.preprocess((value) => value || {}, z.record(nameSchema, inputSchema)),
    steps: z.array(stepSchema, "List the steps under `steps`.").min(1).max(MAX_STEPS).transform(withConditionsInCase),
  })
  .superRefine(
    ({ inputs, steps }, context) => {
      for (const { path, message } of findMistakes(steps, Object.keys(inputs)))
        context.addIssue({ code: "custom", path: ["steps", ...path], message });
    },
    { when: ({ issues }) => issues.length === 0 },
  );

export interface Definition {
  description: string;
  /** One without a default must be given. */
  inputs: Record<string, { description?: string; default?: string }>;
  graph: Graph;
}

export function parsePipeline(yaml: string): Parsed<Definition> {
  if (yaml.length > MAX_YAML_CHARACTERS) return { mistakes: ["A pipeline has at most 100,000 characters."] };
  // Every value is text, so that a default of 1.10 is not read as the number 1.1.
  const { value, mistakes } = parseYaml(yaml.replace(/\r\n?/g, "\n"), definitionSchema, { schema: "failsafe" });
  if (mistakes) return { mistakes };
  const { steps: nodes, ...rest } = value;
  const depthOf = (node: GraphNode): number => upstreamOf({ nodes }, node).size;
  return { value: { ...rest, graph: { nodes: nodes.toSorted((a, b) => depthOf(a) - depthOf(b)) } } };
}

export function requirePipeline(yaml: string): Definition {
  const { value, mistakes } = parsePipeline(yaml);
  if (mistakes) throw new AppError("invalid", `This pipeline cannot be used. ${mistakes.slice(0, 5).join(" ")}`);
  return value;
}

export function toYaml({ description, inputs, graph }: Definition): string {
  const steps = graph.nodes.map(({ needs, ...node }) => ({ ...node, needs: needs.length > 0 ? needs : undefined }));
  return stringify(
    { description, inputs: Object.keys(inputs).length > 0 ? inputs : undefined, steps },
    { lineWidth: 100, aliasDuplicateObjects: false },
  );
}

/** The inputs of one run: those that were given, over the defaults. */
export function inputsFor({ inputs }: Definition, given: Record<string, string>): Record<string, string> {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(inputs, name));
  if (unknown) throw new AppError("invalid", `This pipeline has no input "${unknown}".`);
  const entries = Object.entries(inputs).map(([name, { default: fallback }]) => {
    const value = (Object.hasOwn(given, name) && given[name]?.trim()) || fallback;
    if (value === undefined) throw new AppError("invalid", `The input "${name}" is missing.`);
    return [name, value] as const;
  });
  return Object.fromEntries(entries);
}
