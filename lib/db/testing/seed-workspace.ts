import { randomUUID } from "node:crypto";
import { db } from "@/lib/db/client";
import type { Caller, Role } from "@/lib/services/use-case";

/** Adds a new person to a workspace. */
export async function seedMember(workspaceId: string, role: Role = "member") {
  const id = randomUUID();
  const name = `test-${role}`;
  const user = await db().user.create({
    data: { id, name, email: `${id}@example.test`, emailVerified: true, members: { create: { workspaceId, role } } },
  });
  const actor = await db().actor.create({ data: { workspaceId, kind: "person", key: id, name } });
  const caller: Caller = { workspaceId, userId: id, actorId: actor.id, name, role, inPerson: true };
  return { user, caller };
}

/** A new workspace with one person in it. */
export async function seedWorkspace({ role = "admin" }: { role?: Role } = {}) {
  const workspace = await db().workspace.create({
    data: { name: "Test workspace", slug: `test-${randomUUID().slice(0, 8)}` },
  });
  return { workspace, ...(await seedMember(workspace.id, role)) };
}

/** The fields of a run that only holds what a test hangs on it. */
export const BARE_RUN = { kind: "pipeline", status: "finished", startedBy: "test-admin", settings: {} } as const;
