import { unescape } from "node:querystring";
import { isScalar, LineCounter, parseDocument, visit, YAMLParseError, type Document } from "yaml";
import { AppError } from "@/lib/app-error";
import type { FileText } from "@/lib/checks/contract/spec-files";
import { asObject, isObject, type JsonObject } from "./json";
import { referencedPath } from "./referenced-files";

const MAX_ALIASES = 10_000;

/** The files of one spec. Each is parsed when a reference first leads to it, so a fault counts only where it matters. */
export class Documents {
  /** The references that lead outside the repository, which are never fetched. */
  readonly outside = new Set<string>();
  private readonly parsed = new Map<string, unknown>();
  private readonly fileOf = new WeakMap<object, string>();
  /** The nearest schema around a node that has an `$id`, from which its `#` references start. */
  private readonly resourceOf = new WeakMap<object, JsonObject>();
  private readonly resolving = new Set<JsonObject>();
  private readonly anchors = new Map<string, JsonObject>();

  constructor(private readonly texts: Map<string, FileText>) {}

  /** Undefined when there is no such file. */
  parse(path: string): unknown {
    if (this.parsed.has(path)) return this.parsed.get(path);
    const text = this.texts.get(path);
    if (text instanceof AppError) throw text;
    if (typeof text !== "string") return undefined;
    const value = parseText(path, text);
    this.index(value, path);
    this.parsed.set(path, value);
    return value;
  }

  /** What the node's `$ref` points at, or the address itself when that lies outside the repository. */
  target(node: JsonObject): JsonObject | boolean | string {
    const reference = String(node.$ref);
    const from = this.fileOf.get(node) ?? "";
    const [address = "", pointer = ""] = reference.split("#");
    const path = referencedPath(from, address);
    if (path === null) {
      this.outside.add(reference);
      return reference;
    }
    let value = this.parse(path);
    const [anchor, ...keys] = unescape(pointer).split("/");
    const resource = address === "" ? this.resourceOf.get(node) : undefined;
    // Many specs point from such a schema to `#/components`, so the file is the second place to look.
    if (anchor) value = this.anchors.get(`${path} ${resource?.$id}#${anchor}`) ?? this.anchors.get(`${path}#${anchor}`);
    else if (resource && (keys[0] === undefined || keys[0] in resource)) value = resource;
    for (const escaped of pointer === "/" ? [] : keys) {
      const key = escaped.replaceAll("~1", "/").replaceAll("~0", "~");
      if (isObject(value) && !(key in value)) value = this.resolve(value);
      value = typeof value === "object" && value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
    }
    if (isObject(value) || typeof value === "boolean") return value;
    throw this.fault(node, "points to nothing. Correct it, or commit what it names.");
  }

  /** The object that a chain of references ends at. One that leads outside keeps its `$ref`. */
  resolve(value: unknown): JsonObject {
    const node = asObject(value);
    if (typeof node.$ref !== "string") return node;
    if (this.resolving.has(node)) throw this.fault(node, "leads back to itself. Point it at a definition.");
    this.resolving.add(node);
    const target = this.target(node);
    const resolved = typeof target === "string" ? node : { ...node, $ref: undefined, ...this.resolve(target) };
    this.resolving.delete(node);
    return resolved;
  }

  private fault(node: JsonObject, problem: string): AppError {
    const path = this.fileOf.get(node) ?? "";
    const reference = String(node.$ref);
    const lines = String(this.texts.get(path)).split("\n");
    const line =
      lines.findIndex((text) =>
        text
          .split(reference)
          .slice(1)
          .some((rest) => !/^[\w/.-]/.test(rest)),
      ) + 1;
    return new AppError("invalid", `The $ref "${reference}" in ${path}${line ? `, line ${line},` : ""} ${problem}`);
  }

  private index(root: unknown, path: string): void {
    const nodes = new Set([root]);
    for (const node of nodes) {
      if (typeof node !== "object" || node === null) continue;
      if ("$ref" in node) this.fileOf.set(node, path);
      if (isObject(node) && typeof node.$id === "string" && /^[^#]/.test(node.$id)) this.resourceOf.set(node, node);
      const resource = this.resourceOf.get(node);
      if (isObject(node) && typeof node.$anchor === "string") {
        for (const scope of [path, `${path} ${resource?.$id}`]) this.anchors.set(`${scope}#${node.$anchor}`, node);
      }
      for (const child of Object.values(node)) {
        if (typeof child !== "object" || child === null) continue;
        nodes.add(child);
        if (resource) this.resourceOf.set(child, resource);
      }
    }
  }
}

function parseText(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // JSON is YAML too, only far slower to read that way. The YAML parser also says on which line a fault is.
    return parseYaml(path, text.replace(/\r\n?/g, "\n"));
  }
}

/** The parser's own check compares each key with every other, which takes minutes on a large map. */
function repeatedKey(document: Document): YAMLParseError | undefined {
  let fault: YAMLParseError | undefined;
  visit(document, {
    Map(_, { items }): void {
      const seen = new Set<unknown>();
      for (const { value, range } of items.map(({ key }) => key).filter(isScalar)) {
        const at = range?.[0] ?? 0;
        if (seen.has(value)) fault ??= new YAMLParseError([at, at], "DUPLICATE_KEY", "Map keys must be unique");
        seen.add(value);
      }
    },
  });
  return fault;
}

function parseYaml(path: string, text: string): unknown {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    lineCounter,
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
  });
  const fault = document.errors[0] ?? repeatedKey(document);
  if (fault) {
    const cause = fault.code === "MULTIPLE_DOCS" ? "A second document starts" : fault.message;
    const { line } = lineCounter.linePos(fault.pos[0]);
    throw new AppError("invalid", `${path}, line ${line}: ${cause}. Correct the syntax.`);
  }
  try {
    return document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    if (!(error instanceof ReferenceError) && !(error instanceof Error && /merge/i.test(error.message))) throw error;
    throw new AppError("invalid", `${path}: ${error.message}. Correct the alias, or use a $ref.`);
  }
}
