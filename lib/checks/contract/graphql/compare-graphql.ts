import { GraphQLError, isExecutableDefinitionNode, parse, type DefinitionNode } from "graphql";
import { AppError } from "@/lib/app-error";
import type { Gap } from "@/lib/review/axes/check-report";
import type { ChangedFile } from "@/lib/review/diff";
import type { Comparison } from "@/lib/checks/contract/comparison";
import type { Sides, SpecFiles } from "@/lib/checks/contract/spec-files";
import { stableId } from "@/lib/util/stable-id";
import { isTypeNode, ROOT_TYPES } from "./build-schema";
import { diffSdl, membersOf } from "./diff-sdl";
import { faultsOf } from "./validate";

const DEFINITION =
  /^[ \t]*(extend\s+)?((type|input|interface|enum|union|scalar)\s+\w+\s*([{@=]|implements\b|$)|schema\s*[{@]|directive\s*@)/m;

interface SchemaFile {
  path: string;
  origin: string;
  before: DefinitionNode[];
  after: DefinitionNode[];
}

/**
 * Reads only the files that changed. Each is compared with its old self, together with any that a definition moved to
 * or from: a schema may be split in any way, and two services that define the same type do not mask each other.
 */
export async function compareGraphql(sides: Sides, changed: ChangedFile[]): Promise<Comparison[]> {
  const comparisons: Comparison[] = [];
  const files: SchemaFile[] = [];
  for (const { path, previousPath, status } of changed) {
    const origin = previousPath ?? path;
    const before = status === "added" ? [] : await readSdl(sides.base, origin, false);
    const after = await readSdl(sides.head, path, !Array.isArray(before) || before.length > 0);
    if (Array.isArray(before) && Array.isArray(after)) {
      if (before.length + after.length > 0) files.push({ path, origin, before, after });
      continue;
    }
    const contents = await sides.head.contentIds([path]);
    const gaps = [before, after].flatMap((gap) =>
      Array.isArray(gap) ? [] : [{ ...gap, id: stableId(gap.id, ...contents) }],
    );
    comparisons.push({ path, origin, changes: [], gaps });
  }
  for (const group of groupByMoves(files)) comparisons.push(await compareGroup(sides, group));
  return comparisons;
}

async function readSdl(source: SpecFiles, path: string, wasSchema: boolean): Promise<DefinitionNode[] | Gap> {
  const text = await source.read(path);
  if (text instanceof AppError) return source.gap(path, text);
  if (text === null || text.replace(/#.*/g, "").trim() === "") return [];
  try {
    return parse(text, { noLocation: true }).definitions.filter((node) => !isExecutableDefinitionNode(node));
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    if (!wasSchema && !DEFINITION.test(text)) return [];
    const message = `Line ${error.locations?.[0]?.line}: ${error.message} Correct the syntax.`;
    return source.gap(path, new AppError("invalid", message));
  }
}

type Group = [SchemaFile, ...SchemaFile[]];

function groupByMoves(files: SchemaFile[]): Group[] {
  const only = (these: DefinitionNode[], those: DefinitionNode[]): Set<string> => {
    const others = namesIn(those);
    return new Set([...namesIn(these)].filter((name) => !others.has(name) && !ROOT_TYPES.includes(name)));
  };
  const lost = new Map(files.map((file) => [file, only(file.before, file.after)]));
  const gained = new Map(files.map((file) => [file, only(file.after, file.before)]));
  const gave = (from: SchemaFile, to: SchemaFile): boolean =>
    [...(lost.get(from) ?? [])].some((name) => gained.get(to)?.has(name));
  const ungrouped = new Set(files);
  const groups: Group[] = [];
  for (const first of ungrouped) {
    ungrouped.delete(first);
    const group: Group = [first];
    for (const file of group) {
      for (const other of ungrouped)
        if ((gave(file, other) || gave(other, file)) && ungrouped.delete(other)) group.push(other);
    }
    groups.push(group);
  }
  return groups;
}

function namesIn(definitions: DefinitionNode[]): Set<string> {
  const others = definitions.flatMap((node) => {
    if ("locations" in node) return [`@${node.name.value}`];
    if ("operationTypes" in node) return (node.operationTypes ?? []).map(({ operation }) => `@@${operation}`);
    if (!isTypeNode(node)) return [];
    const related = "types" in node ? node.types : "interfaces" in node ? node.interfaces : [];
    return (related ?? []).map(({ name }) => `${node.name.value}|${name.value}`);
  });
  return new Set([...membersOf(definitions).keys(), ...others]);
}

async function compareGroup(sides: Sides, group: Group): Promise<Comparison> {
  const { path } = group.find((file) => file.after.length > 0) ?? group[0];
  const { origin } = group.find((file) => file.before.length > 0) ?? group[0];
  try {
    const known = new Set(group.flatMap((file) => faultsOf(file.before)));
    const fault = group.flatMap((file) => faultsOf(file.after)).find((each) => !known.has(each));
    if (fault) throw new GraphQLError(fault);
    const changes = diffSdl(
      group.flatMap((file) => file.before),
      group.flatMap((file) => file.after),
    );
    return { path, origin, changes, gaps: [] };
  } catch (error) {
    // `graphql` throws plain errors for a schema that parses but makes no sense.
    if (!(error instanceof Error)) throw error;
    const problem = new AppError("invalid", `It is not a valid schema (${error.message}). Correct it.`);
    const paths = group.map((file) => file.path);
    return { path, origin, changes: [], gaps: [await sides.head.gap(path, problem, paths)] };
  }
}
