import { db } from "@/lib/db/client";
import { createWorkspace, OWNER_ID } from "@/lib/services/workspaces/create-workspace";

/** better-auth knows people by an address. No mail is ever sent to this one. */
export const OWNER_EMAIL = "owner@control-center.invalid";

/** At the first start, creates the owner and their workspace. */
export async function ensureOwner(): Promise<void> {
  await db().$transaction(async (tx) => {
    const owner = { id: OWNER_ID, name: "Owner", email: OWNER_EMAIL, emailVerified: true };
    const { count } = await tx.user.createMany({ data: owner, skipDuplicates: true });
    if (count > 0) await createWorkspace({ name: "Main", slug: "main", adminUserId: owner.id }, tx);
  });
}
