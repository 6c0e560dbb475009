import type { FileKind } from "./file-kind";
import { blockAfter, lineBefore, matchAt, type Span } from "./literals";
import { roleOf } from "./names";
import type { Secret } from "./secret";
import { kindOfValue } from "./values";

const KIND = /\bkind["']?: ?["']?(\w+)/g;
const DATA = /\b(stringData|data)["']?: ?(?:(\{[^{}]{0,65536}\})|(?:#[^\n]{0,200})?\r?\n)/dg;
const ENTRY = /["']?([\w.-]{1,253})["']?:(?: +|$)/my;
const FLOW_ENTRY = /[{,]\s{0,80}["']?([\w.-]{1,253})["']?: ?("(?:[^"\\]|\\.)*"|[^\s,}]+)/dg;

/** Every value in a Secret's `data` and `stringData`, whatever its key. It reads lines, since templates do not parse. */
export function scanKubernetes(text: string, { isTest }: FileKind): Secret[] {
  if (!/\bkind["']?: ?["']?Secret\b|stringData["']?:/.test(text)) return [];
  const secrets: Secret[] = [];
  let offset = 0;
  for (const document of text.split(/^(?=---)/m)) {
    for (const { key, start, end } of valuesIn(document)) {
      const kind = kindOfValue(document.slice(start, end));
      if (kind === "placeholder") continue;
      const confident = kind === "random" && (roleOf(key) ?? "hint") !== "hint" && !isTest;
      secrets.push({ kind: "KUBERNETES_SECRET", start: offset + start, end: offset + end, confident });
    }
    offset += document.length;
  }
  return secrets;
}

function* valuesIn(document: string): Generator<Span & { key: string }> {
  const kinds = [...document.matchAll(KIND)];
  const first = kinds.find(([, kind]) => kind === "Secret" || kind === "ConfigMap");
  let isSecret = first?.[1] === "Secret";
  let next = 0;
  let position = 0;
  // In a list, `data` belongs to the kind before it, unless the keys are sorted and the kind follows.
  const hasBoth = ["Secret", "ConfigMap"].every((wanted) => kinds.some(([, kind]) => kind === wanted));
  const kindFollows = hasBoth && document.search(DATA) < (first?.index ?? 0);
  for (const { index, 1: field, 2: flow, indices } of document.matchAll(DATA)) {
    for (; (kinds[next]?.index ?? Infinity) < index; next++) if (hasBoth) isSecret = kinds[next]?.[1] === "Secret";
    if (index < position || (field === "data" && !(kindFollows ? kinds[next]?.[1] === "Secret" : isSecret))) continue;
    if (flow) {
      const from = indices?.[2]?.[0] ?? 0;
      for (const { 1: key = "", indices: within } of flow.matchAll(FLOW_ENTRY)) {
        const [start = 0, end = 0] = within?.[2] ?? [];
        const span = unquoted(document, { start: from + start, end: from + end });
        if (span.start > from + start || !/[.(]|^[A-Za-z_]+$/.test(flow.slice(start, end))) yield { key, ...span };
      }
      continue;
    }
    let key = "";
    let keyDepth = Infinity;
    for (const line of blockAfter(document, index, lineBefore(document, index).length)) {
      position = line.end;
      const depth = lineBefore(document, line.start).length;
      const entry = depth <= keyDepth ? matchAt(ENTRY, document, line.start) : null;
      if (entry) [key, keyDepth] = [entry[1] ?? "", depth];
      const span = unquoted(document, { start: line.start + (entry?.[0].length ?? 0), end: line.end });
      const isValue = (entry !== null || depth > keyDepth) && span.start < span.end;
      if (isValue && !/^(?:[|>][+-]?\d?$|# )/.test(document.slice(span.start, span.end))) yield { key, ...span };
    }
  }
}

function unquoted(text: string, { start, end }: Span): Span {
  const isQuoted = end - start > 1 && /["']/.test(text[start] ?? "") && text[start] === text[end - 1];
  return isQuoted ? { start: start + 1, end: end - 1 } : { start, end };
}
