import { AppError } from "@/lib/app-error";

/** The longest that Linux allows. Far past it, git could not even be started with the path as an argument. */
const MAX_LENGTH = 4_096;

/** A path or glob as git names it: from the root, with no `./` or spare slash. The root itself is "". */
export function toRepoPath(path: string): string {
  if (path.length > MAX_LENGTH) throw new AppError("invalid", `A path or glob has at most ${MAX_LENGTH} characters.`);
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
  if (path.startsWith("/") || path.includes("\0") || segments.includes("..")) {
    throw new AppError("invalid", `Give a path from the repository's root, with no ".." or leading "/".`);
  }
  if (segments.some((segment) => segment.toLowerCase() === ".git")) {
    throw new AppError("forbidden", "The .git folder cannot be read. Ask for a file's history instead.");
  }
  return segments.join("/");
}
