import { z } from "zod";
import { db } from "@/lib/db/client";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";
import { refuseIfConfined } from "./confinement";
import { createWorkspace, freeSlug, lockSlugs } from "./create-workspace";
import { lockWorkspace } from "./lock-workspace";
import { personActorId } from "./person-actor";

const input = z.object({
  name: z
    .string()
    .trim()
    .regex(/^.{1,60}$/, "Name the workspace in up to 60 characters, on one line."),
});

/** Makes an empty workspace, with the caller as its admin. */
export const addWorkspace = defineCommand({
  permission: "admin",
  setup: "workspaces",
  input,
  async run(caller, { name }): Promise<{ slug: string }> {
    refuseIfConfined(caller);
    return db().$transaction(async (tx) => {
      await lockSlugs(tx);
      const slug = await freeSlug(tx, slugOf(name));
      const { id } = await createWorkspace({ name, slug, adminUserId: caller.userId }, tx);
      const actorId = await personActorId(tx, { id: caller.userId, name: caller.name }, id);
      await recordEvent(tx, { workspaceId: id, actorId }, "workspace.created", id, { name });
      return { slug };
    });
  },
});

/** The slug stays, so that links to the workspace keep working. */
export const renameWorkspace = defineCommand({
  permission: "admin",
  input,
  run: (caller, { name }): Promise<null> =>
    db().$transaction(async (tx) => {
      const { id, name: from } = await lockWorkspace(tx, caller.workspaceId);
      if (from === name) return null;
      await tx.workspace.update({ where: { id }, data: { name } });
      await recordEvent(tx, caller, "workspace.renamed", id, { from, to: name });
      return null;
    }),
});

function slugOf(name: string): string {
  const unaccented = name.normalize("NFKD").replace(/\p{Mark}/gu, "");
  const words = unaccented.toLowerCase().match(/[a-z\d]+/g);
  return words?.join("-") ?? "workspace";
}
