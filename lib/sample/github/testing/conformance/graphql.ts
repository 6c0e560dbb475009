import { readFileSync } from "node:fs";
import path from "node:path";
import {
  buildClientSchema,
  assertCompositeType,
  doTypesOverlap,
  executeSync,
  getOperationAST,
  getVariableValues,
  Kind,
  parse,
  validate,
  type DocumentNode,
  type GraphQLError,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  type GraphQLTypeResolver,
  type SelectionSetNode,
} from "graphql";
import { z } from "zod";
import type { Traffic } from "@/lib/sample/github/traffic";

// The package exports only its index, which parses this file twice.
const FILE = path.join(import.meta.dirname, "../../../../../node_modules/@octokit/graphql-schema/schema.json");
export const gitHubSchema = buildClientSchema(JSON.parse(readFileSync(FILE, "utf8")), { assumeValid: true });

const Fields = z.record(z.string(), z.unknown());
type Fields = z.infer<typeof Fields>;
const Request = z.object({ query: z.string(), variables: Fields.default({}) });
const Answer = z.object({ data: Fields.nullish() });

export function graphqlProblems({ body, deliberate, answer }: Traffic): string[] {
  if (deliberate) return [];
  const { query, variables } = Request.parse(JSON.parse(body));
  const document = parse(query);
  const ofRequest = requestProblems(document, variables);
  if (ofRequest.length > 0 || answer?.status !== 200) return ofRequest;
  const { data } = Answer.parse(JSON.parse(answer.json));
  return data ? answerProblems(document, variables, data) : [];
}

function requestProblems(document: DocumentNode, variables: Fields): string[] {
  const invalid = validate(gitHubSchema, document);
  const declared = getOperationAST(document)?.variableDefinitions ?? [];
  const errors = invalid.length > 0 ? invalid : (getVariableValues(gitHubSchema, declared, variables).errors ?? []);
  const undeclared = Object.keys(variables).filter((name) => !declared.some((it) => it.variable.name.value === name));
  return [...errors.map(({ message }) => message), ...undeclared.map((name) => `$${name} is not declared`)];
}

/** Runs the document on GitHub's schema with the answer as its data, which must come out unchanged. */
function answerProblems(document: DocumentNode, variableValues: Fields, data: Fields): string[] {
  const result = executeSync({
    schema: gitHubSchema,
    document,
    variableValues,
    rootValue: data,
    fieldResolver: (source: Fields, _arguments, _context, { path }) => source[path.key],
    typeResolver,
  });
  const describe = ({ path = [], message }: GraphQLError): string => `answer.${path.join(".")}: ${message}`;
  return result.errors?.map(describe) ?? differences("answer", data, result.data);
}

/** Without `__typename`, it is the first type of which the document asks all the fields that the value has. */
const typeResolver: GraphQLTypeResolver<Fields, unknown> = (value, _context, info, abstract) => {
  if (typeof value.__typename === "string") return value.__typename;
  const types = gitHubSchema.getPossibleTypes(abstract);
  const fitting = types.find((type) => {
    const asked = new Set(info.fieldNodes.flatMap(({ selectionSet }) => askedOf(type, selectionSet, info)));
    return asked.size === Object.keys(value).length && Object.keys(value).every((key) => asked.has(key));
  });
  return (fitting ?? types[0])?.name;
};

function askedOf(type: GraphQLObjectType, set: SelectionSetNode | undefined, info: GraphQLResolveInfo): string[] {
  return (set?.selections ?? []).flatMap((selection) => {
    if (selection.kind === Kind.FIELD) return (selection.alias ?? selection.name).value;
    const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : info.fragments[selection.name.value];
    const condition = assertCompositeType(gitHubSchema.getType(fragment?.typeCondition?.name.value ?? type.name));
    return doTypesOverlap(gitHubSchema, condition, type) ? askedOf(type, fragment?.selectionSet, info) : [];
  });
}

function differences(place: string, given: unknown, expected: unknown): string[] {
  if (given === expected) return [];
  if (given === undefined) return [`${place} is missing`];
  if (expected === undefined) return [`${place} was not asked for`];
  if (!given || !expected || typeof given !== "object" || typeof expected !== "object") {
    return [`${place} should be ${JSON.stringify(expected)}, but is ${JSON.stringify(given)}`];
  }
  return Object.keys({ ...given, ...expected }).flatMap((key) =>
    differences(`${place}.${key}`, Reflect.get(given, key), Reflect.get(expected, key)),
  );
}
