import { AppError } from "@/lib/app-error";
import type { Gap } from "@/lib/review/axes/check-report";
import type { FileText, SpecFiles } from "@/lib/checks/contract/spec-files";
import { Documents } from "./documents";
import { asObject } from "./json";
import { ApiReader, type Api } from "./read-api";
import { MAX_FILES, referencedFiles } from "./referenced-files";

export interface Spec {
  path: string;
  /** Its own, and those that it refers to. */
  files: string[];
  /** Null when it cannot be read, and `gaps` says why. */
  api: Api | null;
  /** The references that lead outside the repository. */
  outside: Set<string>;
  gaps: Gap[];
}

/** Null when the file is no spec. One that `wasSpec` cannot stop being one unnoticed: that is a gap. */
export async function loadSpec(source: SpecFiles, path: string, wasSpec: boolean): Promise<Spec | null> {
  const texts = await referencedFiles(source, path);
  const documents = new Documents(texts);
  const spec = { path, files: [...texts.keys()], outside: documents.outside };
  let isSpec = wasSpec || looksLikeSpec(texts.get(path));
  try {
    const root = asObject(documents.parse(path));
    const declared = /^3(\.|$)/.test(String(root.openapi)) || /^2(\.0)?$/.test(String(root.swagger));
    if (!declared || !["info", "paths", "webhooks", "components"].some((field) => field in root)) {
      if (!wasSpec) return null;
      throw new AppError(
        "invalid",
        "It is no longer an OpenAPI 3 or Swagger 2 document. Restore its version field and `info`, or delete the file.",
      );
    }
    isSpec = true;
    if (texts.size > MAX_FILES) throw new AppError("too_large", `It refers to over ${MAX_FILES} files. Bundle some.`);
    return { ...spec, api: new ApiReader(documents, root).read(), gaps: [] };
  } catch (error) {
    if (!isSpec) return null;
    return { ...spec, api: null, gaps: [await source.gap(path, asProblem(error), spec.files)] };
  }
}

/** For a file that does not parse: a version field at the top level, and not in a spec that a template embeds. */
function looksLikeSpec(text: FileText | undefined): boolean {
  if (typeof text !== "string") return true;
  if (/^\s*\{\s*"/.test(text)) return /"(openapi|swagger)"\s*:\s*"[23]/.test(text) && /"(paths|info)"\s*:/.test(text);
  return /^["']?(openapi|swagger)["']? *: *["']?[23]/m.test(text);
}

/** A spec is read despite its faults, so a value of the wrong kind, or endless nesting, may show as a native error. */
function asProblem(error: unknown): AppError {
  if (error instanceof AppError) return error;
  if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
  return new AppError("invalid", `It is malformed (${error.message}). Run an OpenAPI validator on it.`);
}
