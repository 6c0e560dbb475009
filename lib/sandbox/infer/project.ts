import type { Checkout } from "@/lib/ports/checkout";
import type { Install } from "@/lib/ports/sandbox";
import { AppError } from "@/lib/app-error";

/** The merge base, where `setup` runs, so that a change cannot choose what is installed. */
export interface Project {
  files: string[];
  /** The paths that the change touches. */
  changed: string[];
  has(path: string): boolean;
  /** Not redacted. Empty for a file that is missing, withheld or too large. */
  read(path: string): Promise<string>;
}

export interface InferredTest {
  /** Takes a test file as its argument. */
  command: string;
  /** Runs all the tests. */
  suite: string;
  from: string;
}

/** What one language's files show. */
export interface Inferred {
  setup: (Install & { from: string }) | null;
  /** The likeliest first. */
  tests: InferredTest[];
}

export async function projectOf(checkout: Checkout): Promise<Project> {
  const [files, changes] = await Promise.all([checkout.listFiles("base"), checkout.changes()]);
  const all = new Set(files);
  return {
    files,
    changed: changes.map(({ path }) => path),
    has: (path) => all.has(path),
    async read(path) {
      if (!all.has(path)) return "";
      try {
        return new TextDecoder().decode((await checkout.readBytes(path, "base")) ?? undefined).replaceAll("\r\n", "\n");
      } catch (error) {
        if (!(error instanceof AppError) || error.code === "upstream") throw error;
        return "";
      }
    },
  };
}
