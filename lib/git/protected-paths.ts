import { hasCredentialName } from "./credential-files";

/** Files that CI runs with its secrets, and files that configure the review. */
const PROTECTED = /^\.github\/(workflows|actions)(\/|$)|^\.github$|^\.control-center\.ya?ml$|(^|\/)\.gitmodules$/i;

/** Why no agent's edit may touch this path, as `toRepoPath` gives it; null if one may. */
export function whyProtected(path: string): string | null {
  if (!PROTECTED.test(path) && !hasCredentialName(path)) return null;
  return `${path} is a workflow, settings or credential file, and cannot be changed.`;
}
