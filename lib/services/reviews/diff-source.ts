import { z } from "zod";
import type { Checkout } from "@/lib/ports/checkout";
import { checkoutOfPass, checkoutOfPull } from "@/lib/services/checkouts";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import type { Caller } from "@/lib/services/use-case";
import { findPass } from "./find-pass";

/** The commit that a pass reviewed, or the head of a pull request. `headSha` makes the page ask again after a push. */
export const diffSourceSchema = z.union([
  z.object({ passId: z.string() }),
  pullAddressSchema.extend({ headSha: z.string() }),
]);
export type DiffSource = z.infer<typeof diffSourceSchema>;

/** The two commits that a diff shows. A line number is true only for the commit that it was counted in. */
export interface ShownCommits {
  /** Lines of the `head` side are counted in this one. */
  headSha: string;
  /**
   * Null for the whole pull request, whose `base` side is the merge base. Otherwise only what changed after this commit is
   * shown, and no finding, thread or comment has its place on the `base` side.
   */
  since: string | null;
}

/** Throws unless the caller's workspace has it. */
export async function checkoutOfSource(caller: Caller, source: DiffSource): Promise<Checkout> {
  if (!("passId" in source)) return checkoutOfPull((await findPull(caller, source)).id);
  await findPass(caller, source.passId);
  return checkoutOfPass(source.passId);
}
