import { LineCounter, isMap, isNode, isScalar, parseDocument, type Document, type SchemaOptions } from "yaml";
import type { z } from "zod";
import { messageOf } from "@/lib/app-error";

export type Parsed<Value> = { value: Value; mistakes?: undefined } | { value?: undefined; mistakes: string[] };

/** What pasting leaves behind. The parser's own errors about these name neither the cause nor its line. */
const PASTED: [RegExp, string][] = [
  [/^```/m, "Remove the ``` lines around the YAML."],
  [/^ *\t/m, "Tabs cannot indent YAML. Use spaces."],
  [/(^ *|[:-])\u00a0/m, "This line has a no-break space. Type a plain one in its place."],
];

/** For a file that people type. Each mistake reads `line 3: what is wrong`. */
export function parseYaml<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
  options?: SchemaOptions,
): Parsed<z.output<Schema>> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { ...options, lineCounter, prettyErrors: false, logLevel: "error" });
  const at = (offset: number, problem: string): string => `line ${lineCounter.linePos(offset).line}: ${problem}`;
  if (document.errors.length > 0) {
    const causes = PASTED.flatMap(([sign, cause]) => (sign.test(text) ? at(text.search(sign), cause) : []));
    return { mistakes: [...causes, ...document.errors.map(({ pos, message }) => at(pos[0], message))] };
  }

  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    // YAML takes an unquoted `*.md` for a reference to an anchor.
    const offset = Math.max(text.search(/\*(?<=[-:[,]\s*\*)/), 0);
    return { mistakes: [at(offset, `${messageOf(error)}. Put a glob that starts with * in quotes`)] };
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return { value: parsed.data };
  return {
    mistakes: parsed.error.issues.map((issue) => {
      const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0] ?? ""] : issue.path;
      // A message that ends in a full stop was written to stand by itself.
      const bare = issue.path.length === 0 || issue.message.endsWith(".");
      return at(offsetOf(document, path), bare ? issue.message : `${issue.path.join(".")}: ${issue.message}`);
    }),
  };
}

/** Where the key stands, or the nearest thing around it that exists. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}
