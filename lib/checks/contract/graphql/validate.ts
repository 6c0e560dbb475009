import {
  GraphQLSchema,
  isInputType,
  print,
  specifiedScalarTypes,
  typeFromAST,
  valueFromAST,
  type DefinitionNode,
  type FieldDefinitionNode,
  type InputValueDefinitionNode,
} from "graphql";
import { isTypeNode } from "./build-schema";

const BUILT_IN = new GraphQLSchema({ types: specifiedScalarTypes });

/**
 * Finds mistakes that parse but would be misread: of two fields with one name the last would win, and a default of the
 * wrong type would be ignored. `graphql`'s own validation needs the whole schema, which one file seldom holds.
 */
export function faultsOf(definitions: DefinitionNode[]): string[] {
  const faults: string[] = [];
  const types = new Map<string, string>();
  const check = (place: string, node: FieldDefinitionNode | InputValueDefinitionNode): void => {
    const type = print(node.type);
    if ((types.get(place) ?? type) !== type) faults.push(`${place} is defined twice, with different types`);
    types.set(place, type);
    if ("arguments" in node)
      for (const argument of node.arguments ?? []) check(`${place}(${argument.name.value})`, argument);
    if (!("defaultValue" in node) || !node.defaultValue) return;
    const builtIn = typeFromAST(BUILT_IN, node.type);
    if (isInputType(builtIn) && valueFromAST(node.defaultValue, builtIn) === undefined) {
      faults.push(`the default of ${place}, ${print(node.defaultValue)}, is no ${type}`);
    }
  };
  for (const node of definitions.filter(isTypeNode)) {
    for (const field of ("fields" in node && node.fields) || []) check(`${node.name.value}.${field.name.value}`, field);
  }
  return faults;
}
