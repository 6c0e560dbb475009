import { posix } from "node:path";
import { unescape } from "node:querystring";
import type { FileText, SpecFiles } from "@/lib/checks/contract/spec-files";

export const MAX_FILES = 2000;
/** The value of a key, up to its `#`. */
const ADDRESS = /["']?\s*:\s*(?:[>|][-+]?\s+)?(?:"([^"#\n]+)|'([^'#\n]+)|([^\s"'#][^\s#,]*(?: [^\s#,}]+){0,100}))/
  .source;
const REFERENCE = new RegExp(`\\$(?:ref|dynamicRef)${ADDRESS}`, "g");
const ID = new RegExp(`\\$id${ADDRESS}`, "g");

/** The repository path that the part of a `$ref` before its `#` names; null when that lies elsewhere. */
export function referencedPath(from: string, address: string): string | null {
  if (address === "") return from;
  if (/^([a-z][a-z0-9+.-]*:|\/)/i.test(address)) return null;
  const path = posix.join(posix.dirname(from), unescape(address));
  return /^\.\.?(\/|$)|(^|\/)\.git(\/|$)|\0/.test(path) ? null : path;
}

/** The spec and the files that it refers to, missing ones included. It scans the text, so it works on a broken file too. */
export async function referencedFiles(files: SpecFiles, root: string): Promise<Map<string, FileText>> {
  const found = new Map<string, FileText>();
  const visit = async (path: string | null): Promise<void> => {
    if (path === null || found.has(path)) return;
    found.set(path, null);
    if (found.size > MAX_FILES) return;
    const text = await files.read(path);
    found.set(path, text);
    await Promise.all(addressesIn(text).map((address) => visit(referencedPath(path, address))));
  };
  await visit(root);
  return found;
}

export function addressesIn(text: FileText): string[] {
  return valuesIn(text, REFERENCE);
}

export function idsIn(text: FileText): string[] {
  return valuesIn(text, ID);
}

function valuesIn(text: FileText, key: RegExp): string[] {
  if (typeof text !== "string") return [];
  const values = [...text.matchAll(key)].map(
    ([, double, single, plain = ""]) => double?.replaceAll("\\/", "/") ?? single ?? withoutFlowEnd(plain),
  );
  return [...new Set(values)];
}

/** Braces may close `{ $ref: a.yaml}`, or belong to the name, as in `users_{id}.yaml`. */
function withoutFlowEnd(address: string): string {
  return address.replace(/(?<![}\]])[}\]]+$/, "");
}
