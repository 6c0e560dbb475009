import { AppError } from "@/lib/app-error";

/** A path or glob as git names it: from the root, with no `./` or spare slash. The root itself is "". */
export function toRepoPath(path: string): string {
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
  if (path.startsWith("/") || path.includes("\0") || segments.includes("..")) {
    throw new AppError("invalid", `Give a path from the repository's root, with no ".." or leading "/".`);
  }
  if (segments.some((segment) => segment.toLowerCase() === ".git")) {
    throw new AppError("forbidden", "The .git folder cannot be read. Ask for a file's history instead.");
  }
  return segments.join("/");
}
