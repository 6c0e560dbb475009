import { posix } from "node:path";
import { unescape } from "node:querystring";
import type { FileText, SpecFiles } from "@/lib/checks/contract/spec-files";

export const MAX_FILES = 2000;
const FILE_REFERENCE =
  /\$ref["']?\s*:\s*(?:[>|][-+]?\s+)?(?:"([^"#\n]+)|'([^'#\n]+)|([^\s"'#][^\s#,]*(?: [^\s#,}]+)*))/g;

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
    if (typeof text !== "string") return;
    const addresses = [...text.matchAll(FILE_REFERENCE)].map(
      ([, double, single, plain = ""]) => double?.replaceAll("\\/", "/") ?? single ?? withoutFlowEnd(plain),
    );
    await Promise.all([...new Set(addresses)].map((address) => visit(referencedPath(path, address))));
  };
  await visit(root);
  return found;
}

/** Braces may close `{ $ref: a.yaml}`, or belong to the name, as in `users_{id}.yaml`. */
function withoutFlowEnd(address: string): string {
  return address.replace(/(?<![}\]])[}\]]+$/, "");
}
