import type { SgNode } from "@ast-grep/napi";
import type { Grammar } from "./grammars";
import type { Occurrence } from "./occurrence";
import { patternOf } from "./symbol-name";

/** These define a name only by giving it a value, and may as well be one of many writes to it. */
const WRITE = /^(?:pair|assignment|assignment_expression)$/;
const VARIABLE = /^(?:variable_declarator|var_spec|const_spec|property_signature)$/;

/** Every place in a parsed file where the name stands as code. */
export function syntaxOccurrences(
  file: { path: string; lines: string[]; root: SgNode; grammar: Grammar },
  name: string,
): Occurrence[] {
  const { path, lines, root, grammar } = file;
  const rule = { any: grammar.names.map((kind) => ({ kind })), regex: `^#?${patternOf(name)}$` };
  return root.findAll({ rule }).flatMap((leaf): Occurrence[] => {
    const ancestors = leaf.ancestors();
    if (ancestors.slice(0, 2).some((node) => kindOf(node) === "jsx_closing_element")) return [];
    const line = leaf.range().start.line + 1;
    const place = { path, line, text: lines[line - 1] ?? "" };
    const whole = withQualifier(leaf, grammar);
    const parent = whole.parent();

    if (parent && holds(parent, grammar.definitions, whole)) {
      const isWrite = WRITE.test(kindOf(parent));
      const around = parent.ancestors();
      const isLocal = around.some((node) => grammar.functions.includes(kindOf(node)));
      // The members of an object that a factory returns are local, and are still what implements the name.
      const incidental = isWrite
        ? (isLocal && kindOf(parent) !== "pair") || !definesByWriting(parent, grammar)
        : isLocal && VARIABLE.test(kindOf(parent));
      const [first, last] = extentOf(parent, grammar);
      const source = { firstLine: first + 1, lines: lines.slice(first, last + 1), incidental };
      const scope = [...scopeOf(around, grammar), ...ownerOf(parent)];
      return [{ ...place, role: isWrite && incidental ? "use" : "definition", scope, source }];
    }
    const scope = scopeOf(ancestors, grammar);
    if (ancestors.some((node) => grammar.imports.includes(kindOf(node)))) return [{ ...place, role: "import", scope }];
    const isCall = parent && (holds(parent, grammar.calls, whole) || kindOf(parent) === "decorator");
    return [{ ...place, role: isCall ? "call" : "use", scope }];
  });
}

function kindOf(node: SgNode): string {
  return String(node.kind());
}

function holds(parent: SgNode, fields: Record<string, string>, child: SgNode): boolean {
  const field = fields[kindOf(parent)];
  return field !== undefined && parent.fieldChildren(field).some((node) => node.id() === child.id());
}

/** From the `total` of `cart.total` to all of it, which is what gets called or assigned. */
function withQualifier(node: SgNode, grammar: Grammar): SgNode {
  const parent = node.parent();
  if (!parent) return node;
  // Java's `new Box<>()` names no field for its class.
  const isGeneric = kindOf(parent) === "generic_type" && parent.child(0)?.id() === node.id();
  return isGeneric || holds(parent, grammar.members, node) ? withQualifier(parent, grammar) : node;
}

/** Python has no other way to declare a value. In JavaScript it takes a function, as in `exports.total = () => …`. */
function definesByWriting(write: SgNode, grammar: Grammar): boolean {
  const value = write.field("value") ?? write.field("right");
  return kindOf(write) === "assignment" || (value !== null && grammar.functions.includes(kindOf(value)));
}

/** The owner that a definition names itself: Go's `func (c *Cart) Total`, or `Cart.prototype.total = …`. */
function ownerOf(definition: SgNode): string[] {
  const receiver = definition.field("receiver")?.find({ rule: { kind: "type_identifier" } });
  const owner = (receiver ?? definition.field("left")?.field("object"))?.text().replace(/\.prototype$/, "");
  return owner && !/^(?:this|self|(?:module\.)?exports)$|[^\w$.]/.test(owner) ? [owner] : [];
}

function scopeOf(ancestors: SgNode[], grammar: Grammar): string[] {
  const isFunction = (node: SgNode): boolean => grammar.functions.includes(kindOf(node));
  const outermostFunction = ancestors.findLastIndex(isFunction);
  const names = ancestors.map((node, index) => {
    const field = grammar.definitions[kindOf(node)];
    const name = field && node.field(field)?.text();
    if (!name || !/^[#\p{L}\p{N}_$.]+$/u.test(name)) return [];
    // In `const sum = total()` the caller is the function around that line, not `sum`.
    const isValue = WRITE.test(kindOf(node)) || VARIABLE.test(kindOf(node));
    const namesFunction = ancestors.slice(Math.max(index - 1, 0), index).some(isFunction);
    if (isValue && !namesFunction && index < outermostFunction) return [];
    return node.field("receiver") ? [...ownerOf(node), name] : [name];
  });
  // `const run = function run() {}` has one name.
  return [...new Set(names.reverse().flat())];
}

/** The first and last line, counted from 0. */
function extentOf(definition: SgNode, grammar: Grammar): [number, number] {
  let node = definition;
  for (const outer of definition.ancestors()) {
    const hasSiblings = outer.children().filter((child) => kindOf(child) === kindOf(node)).length > 1;
    if (!grammar.wrappers.includes(kindOf(outer)) || hasSiblings) break;
    node = outer;
  }
  let first = node.range().start.line;
  for (let above = node.prev(); above && /comment|decorator/.test(kindOf(above)); above = above.prev()) {
    const { start, end } = above.range();
    const trailsCode = above.prev()?.range().end.line === start.line;
    if (end.line < first - 1 || trailsCode) break;
    first = start.line;
  }
  return [first, node.range().end.line];
}
