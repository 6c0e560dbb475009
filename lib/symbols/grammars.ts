/** What one tree-sitter grammar calls the nodes that matter here. */
export interface Grammar {
  /** As ast-grep knows it. */
  language: string;
  /** The leaves that hold a name. Comments and strings have none, which is how they are left out. */
  names: string[];
  /** By kind, the field that holds the name being defined. */
  definitions: Record<string, string>;
  /** Nodes around a definition that belong to its source, such as `export` or a decorator. */
  wrappers: string[];
  functions: string[];
  /** By kind, the field that holds what is called. */
  calls: Record<string, string>;
  /** By kind, the field that holds the last name of `a.b`, or the `a` of `a<T>`. */
  members: Record<string, string>;
  imports: string[];
}

function named(kinds: string): Record<string, string> {
  return Object.fromEntries(kinds.split(/\s+/).map((kind) => [kind, "name"]));
}

const typescript: Grammar = {
  language: "TypeScript",
  names: [
    ...["identifier", "type_identifier", "property_identifier", "private_property_identifier"],
    ...["shorthand_property_identifier", "shorthand_property_identifier_pattern"],
  ],
  definitions: {
    ...named(`function_declaration generator_function_declaration function_signature function_expression class
      class_declaration abstract_class_declaration interface_declaration type_alias_declaration enum_declaration
      enum_assignment internal_module method_definition method_signature abstract_method_signature
      public_field_definition property_signature variable_declarator`),
    pair: "key",
    assignment_expression: "left",
  },
  wrappers: ["export_statement", "lexical_declaration", "variable_declaration", "ambient_declaration"],
  functions: [
    ...["function_declaration", "generator_function_declaration", "method_definition"],
    ...["function_expression", "generator_function", "arrow_function"],
  ],
  calls: {
    call_expression: "function",
    new_expression: "constructor",
    jsx_opening_element: "name",
    jsx_self_closing_element: "name",
  },
  members: { member_expression: "property", nested_type_identifier: "name" },
  imports: ["import_statement", "export_clause"],
};

/** It reads JavaScript too, with or without JSX. */
const tsx: Grammar = { ...typescript, language: "Tsx" };

const python: Grammar = {
  language: "python",
  names: ["identifier"],
  definitions: { ...named("function_definition class_definition"), assignment: "left" },
  wrappers: ["decorated_definition", "expression_statement"],
  functions: ["function_definition", "lambda"],
  calls: { call: "function" },
  members: { attribute: "attribute" },
  imports: ["import_statement", "import_from_statement"],
};

const go: Grammar = {
  language: "go",
  names: ["identifier", "type_identifier", "field_identifier"],
  definitions: named(
    "function_declaration method_declaration method_elem type_spec type_alias const_spec var_spec field_declaration",
  ),
  wrappers: ["type_declaration", "const_declaration", "var_declaration"],
  functions: ["function_declaration", "method_declaration", "func_literal"],
  calls: { call_expression: "function", composite_literal: "type" },
  members: { selector_expression: "field", qualified_type: "name", generic_type: "type", index_expression: "operand" },
  imports: ["import_declaration"],
};

const java: Grammar = {
  language: "java",
  names: ["identifier", "type_identifier"],
  definitions: named(`class_declaration interface_declaration enum_declaration record_declaration enum_constant
    annotation_type_declaration method_declaration constructor_declaration variable_declarator`),
  wrappers: ["field_declaration", "constant_declaration", "local_variable_declaration"],
  functions: ["method_declaration", "constructor_declaration", "lambda_expression"],
  calls: { method_invocation: "name", object_creation_expression: "type" },
  members: { field_access: "field" },
  imports: ["import_declaration"],
};

const BY_FILE_NAME: [RegExp, Grammar][] = [
  [/\.[cm]?ts$/, typescript],
  [/\.(?:[cm]?js|[jt]sx)$/, tsx],
  [/\.pyi?$/, python],
  [/\.go$/, go],
  [/\.java$/, java],
];

export function grammarOf(path: string): Grammar | undefined {
  return BY_FILE_NAME.find(([pattern]) => pattern.test(path))?.[1];
}
