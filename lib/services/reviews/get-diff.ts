import { z } from "zod";
import type { Hunk } from "@/lib/review/diff";
import { defineQuery } from "@/lib/services/use-case";
import { changesOfSource, diffSourceSchema, type ComparedFile } from "./diff-source";

const EAGER_CHARACTERS_PER_FILE = 200_000;
const EAGER_CHARACTERS = 3_000_000;

export interface DiffFile extends Omit<ComparedFile, "hunks"> {
  /** Null when they were held back, as for a lock file or a very large one. Name the path in `unfolded` to get them. */
  hunks: Hunk[] | null;
  /** At the head. The page sets it once it has read the file. */
  lineCount?: number;
}

export const getDiff = defineQuery({
  permission: "read",
  input: z.object({ source: diffSourceSchema, unfolded: z.array(z.string()).default([]) }),
  async run(caller, { source, unfolded }): Promise<DiffFile[]> {
    let budget = EAGER_CHARACTERS;
    return (await changesOfSource(caller, source)).map((file) => {
      const size = file.hunks.flatMap(({ lines }) => lines).reduce((sum, line) => sum + line.length, 0);
      const limit = file.skipReason ? 0 : Math.min(budget, EAGER_CHARACTERS_PER_FILE);
      if (size > limit) return unfolded.includes(file.path) ? file : { ...file, hunks: null };
      budget -= size;
      return file;
    });
  },
});
