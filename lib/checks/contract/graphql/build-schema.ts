import {
  buildASTSchema,
  isTypeDefinitionNode,
  isTypeExtensionNode,
  Kind,
  print,
  specifiedScalarTypes,
  visit,
  type DefinitionNode,
  type DocumentNode,
  type GraphQLSchema,
  type TypeDefinitionNode,
  type TypeExtensionNode,
} from "graphql";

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
  // A default cannot be interpreted without its type, so one that involves a missing type is compared as text.
  const comparable = visit(document, {
    InputValueDefinition: (node) =>
      node.defaultValue && mentioned.has(print(node.type).replace(/\W/g, ""))
        ? { ...node, defaultValue: { kind: Kind.STRING, value: print(node.defaultValue) } }
        : undefined,
  });
  const standIns = [...mentioned].map((value): DefinitionNode => ({
    kind: Kind.SCALAR_TYPE_DEFINITION,
    name: { kind: Kind.NAME, value },
  }));
  const schema = buildASTSchema(
    { ...comparable, definitions: [...comparable.definitions, ...standIns] },
    { assumeValid: true },
  );
  for (const name of [...mentioned, ...specifiedScalarTypes.map((type) => type.name)]) delete schema.getTypeMap()[name];
  return schema;
}
