import { z } from "zod";
import type { Checkout } from "@/lib/ports/checkout";
import type { ChangedFile, Hunk } from "@/lib/review/diff";
import { checkoutOfPass, checkoutOfPull } from "@/lib/services/checkouts";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineQuery, type Caller } from "@/lib/services/use-case";
import { findPass } from "./find-pass";

const EAGER_CHARACTERS_PER_FILE = 200_000;
const EAGER_CHARACTERS = 3_000_000;

/** The commit that a pass reviewed, or the head of a pull request. `headSha` makes the page ask again after a push. */
const sourceSchema = z.union([z.object({ passId: z.string() }), pullAddressSchema.extend({ headSha: z.string() })]);
export type DiffSource = z.infer<typeof sourceSchema>;

export interface DiffFile extends Omit<ChangedFile, "hunks"> {
  /** Null when they were held back, as for a lock file or a very large one. Name the path in `unfolded` to get them. */
  hunks: Hunk[] | null;
}

export const getDiff = defineQuery({
  permission: "read",
  input: z.object({ source: sourceSchema, unfolded: z.array(z.string()).default([]) }),
  async run(caller, { source, unfolded }): Promise<DiffFile[]> {
    let budget = EAGER_CHARACTERS;
    return (await (await checkoutOf(caller, source)).changes()).map((file) => {
      const size = file.hunks.flatMap(({ lines }) => lines).reduce((sum, line) => sum + line.length, 0);
      const limit = file.skipReason ? 0 : Math.min(budget, EAGER_CHARACTERS_PER_FILE);
      if (size > limit) return unfolded.includes(file.path) ? file : { ...file, hunks: null };
      budget -= size;
      return file;
    });
  },
});

async function checkoutOf(caller: Caller, source: DiffSource): Promise<Checkout> {
  if (!("passId" in source)) return checkoutOfPull((await findPull(caller, source)).id);
  await findPass(caller, source.passId);
  return checkoutOfPass(source.passId);
}
