import {
  findBreakingChanges,
  findDangerousChanges,
  isInputObjectType,
  Kind,
  print,
  type DefinitionNode,
  type GraphQLSchema,
} from "graphql";
import type { ApiChange } from "@/lib/checks/contract/comparison";
import { canonical } from "@/lib/checks/contract/openapi/json";
import { buildPartialSchema, isTypeNode, openTypes } from "./build-schema";

interface Member {
  /** Empty for a type or an enum value. */
  type: string;
  deprecated: boolean;
  /** Its addition is one that `graphql` reports itself. */
  reported: boolean;
}

export function diffSdl(before: DefinitionNode[], after: DefinitionNode[]): ApiChange[] {
  const open = [...openTypes(before), ...openTypes(after)];
  const old = buildPartialSchema([...open, ...before]);
  const now = buildPartialSchema([...open, ...after]);
  const toChange = (description: string, breaking: boolean): ApiChange => ({
    location: locationIn(description),
    description: description.replace(/\.?$/, "."),
    breaking,
  });
  const changes = [
    ...findBreakingChanges(old, now).map(({ description }) => toChange(description, true)),
    ...findDangerousChanges(old, now).map(({ type, description }) =>
      toChange(description, type === "ARG_DEFAULT_VALUE_CHANGE"),
    ),
    ...diffInputDefaults(old, now),
  ];

  const had = membersOf([...open, ...before]);
  const has = membersOf([...open, ...after]);
  const known = new Set(changes.map((change) => change.location));
  for (const [location, member] of has) {
    const previous = had.get(location);
    const [type = "", field] = location.split(".");
    const note = (text: string): number =>
      changes.push({ location, description: `${location} ${text}.`, breaking: false });
    if (!previous) {
      if (!field || (had.has(type) && !member.reported)) note("was added");
      continue;
    }
    if (previous.type !== member.type && !known.has(location))
      note(`changed type from ${previous.type} to ${member.type}`);
    if (!previous.deprecated && member.deprecated) note("is now deprecated");
  }

  const roots = rootsOf(after);
  const isDeclared = after.some(({ kind }) => kind === Kind.SCHEMA_DEFINITION);
  for (const [operation, type] of rootsOf(before)) {
    const successor = roots.get(operation) ?? (type.toLowerCase() === operation && !isDeclared ? type : "none");
    if (successor === type) continue;
    const description = `The ${operation} root changed from ${type} to ${successor}.`;
    changes.push({ location: "schema", description, breaking: true });
  }
  return changes;
}

/** `graphql` compares the defaults of arguments only. */
function diffInputDefaults(before: GraphQLSchema, after: GraphQLSchema): ApiChange[] {
  return Object.values(before.getTypeMap())
    .filter(isInputObjectType)
    .flatMap((type) => {
      const successor = after.getType(type.name);
      return Object.values(type.getFields()).flatMap(({ name, defaultValue }) => {
        const field = isInputObjectType(successor) ? successor.getFields()[name] : undefined;
        if (!field || defaultValue === undefined || canonical(defaultValue) === canonical(field.defaultValue))
          return [];
        const location = `${type.name}.${name}`;
        const description = `${location} changed its default from ${canonical(defaultValue)} to ${canonical(field.defaultValue) ?? "none"}.`;
        return { location, description, breaking: true };
      });
    });
}

/** Types by name, and their fields and values as `Type.name`. */
export function membersOf(definitions: DefinitionNode[]): Map<string, Member> {
  const members = new Map<string, Member>();
  for (const node of definitions.filter(isTypeNode)) {
    members.set(node.name.value, { type: "", deprecated: false, reported: false });
    const fields = "fields" in node ? node.fields : undefined;
    const values = "values" in node ? node.values : undefined;
    for (const member of fields ?? values ?? []) {
      members.set(`${node.name.value}.${member.name.value}`, {
        type: "type" in member ? print(member.type) : "",
        deprecated: member.directives?.some(({ name }) => name.value === "deprecated") ?? false,
        reported: member.kind !== Kind.FIELD_DEFINITION,
      });
    }
  }
  return members;
}

function rootsOf(definitions: DefinitionNode[]): Map<string, string> {
  const roots = definitions.flatMap((node) => ("operationTypes" in node ? (node.operationTypes ?? []) : []));
  return new Map(roots.map(({ operation, type }) => [operation, type.name.value]));
}

/** `graphql` names the place of a change only in its sentence. */
function locationIn(description: string): string {
  const place = /\b\w+\.\w+/.exec(description)?.[0] ?? /(?:enum|union|input) type (\w+)/.exec(description)?.[1];
  return place ?? /(?:directive|by|from(?= \w+\.$)) (\w+)/.exec(description)?.[1] ?? description.replace(/ .*/s, "");
}
