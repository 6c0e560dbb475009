import {
  buildASTSchema,
  isScalarType,
  isSpecifiedScalarType,
  isTypeDefinitionNode,
  isTypeExtensionNode,
  Kind,
  specifiedScalarTypes,
  visit,
  type DefinitionNode,
  type DocumentNode,
  type GraphQLSchema,
  type TypeDefinitionNode,
  type TypeExtensionNode,
} from "graphql";
import { canonical } from "@/lib/checks/contract/openapi/json";

export const ROOT_TYPES = ["Query", "Mutation", "Subscription"];

export function isTypeNode(node: DefinitionNode): node is TypeDefinitionNode | TypeExtensionNode {
  return isTypeDefinitionNode(node) || isTypeExtensionNode(node);
}

/** Empty definitions of the types that these add to, and that may therefore have more members in other files. */
export function openTypes(definitions: DefinitionNode[]): DefinitionNode[] {
  const defined = new Set(definitions.filter(isTypeDefinitionNode).map((node) => node.name.value));
  return definitions
    .filter(isTypeNode)
    .filter(({ name }) => ROOT_TYPES.includes(name.value) || !defined.has(name.value))
    .map(({ kind, name }) => ({ kind: kind.replace("Extension", "Definition"), name }) as TypeDefinitionNode);
}

/** Builds what some of a schema's files define. A type that they only mention is known by its name alone. */
export function buildPartialSchema(definitions: DefinitionNode[]): GraphQLSchema {
  const defined = new Set<string>();
  const merged = definitions.map((node) => {
    if (!isTypeNode(node)) return node;
    const role = defined.has(node.name.value) ? "Extension" : "Definition";
    defined.add(node.name.value);
    return { ...node, kind: node.kind.replace(/Definition|Extension/, role) } as DefinitionNode;
  });
  for (const { name } of specifiedScalarTypes) defined.add(name);

  const mentioned = new Set<string>();
  const document: DocumentNode = visit(
    { kind: Kind.DOCUMENT, definitions: merged },
    {
      NamedType: ({ name }) => {
        if (!defined.has(name.value)) mentioned.add(name.value);
      },
    },
  );
  const standIns = [...mentioned].map((value): DefinitionNode => ({
    kind: Kind.SCALAR_TYPE_DEFINITION,
    name: { kind: Kind.NAME, value },
  }));
  const schema = buildASTSchema(
    { ...document, definitions: [...document.definitions, ...standIns] },
    { assumeValid: true },
  );
  // A default of a custom or a missing type can be an object, which `graphql` cannot compare. It gets it as text.
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isScalarType(type) || isSpecifiedScalarType(type)) continue;
    type.serialize = (value): unknown => (typeof value === "object" ? canonical(value) : value);
  }
  for (const name of [...mentioned, ...specifiedScalarTypes.map((type) => type.name)]) delete schema.getTypeMap()[name];
  return schema;
}
