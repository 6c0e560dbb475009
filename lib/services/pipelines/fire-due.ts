import pLimit from "p-limit";
import { announce } from "@/lib/db/announce";
import { db, type Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { problemOf } from "@/lib/services/problem-of";
import { fire, type Firing } from "./fire";

/** A worker that takes one up has this long. If it dies or fails, the firing is due again afterwards. */
const LEASE_MS = 60_000;
const BUSY_MS = 15_000;
const GIVE_UP_MS = 24 * 3_600_000;

export async function fireDue(): Promise<void> {
  const due = await db().firing.findMany({
    where: { dueAt: { lte: new Date() } },
    include: { trigger: true, repository: true },
    orderBy: { dueAt: "asc" },
    take: 20,
  });
  await pLimit(4).map(due, fireUnderLease);
}

async function fireUnderLease(firing: Firing): Promise<void> {
  const { id, trigger, notedAt } = firing;
  const ageMs = Date.now() - notedAt.getTime();
  const dueAt = new Date(Date.now() + LEASE_MS + Math.min(ageMs, 30 * LEASE_MS));
  if ((await db().firing.updateMany({ where: { id, dueAt: firing.dueAt }, data: { dueAt } })).count === 0) return;
  // A newer event moves `dueAt`, and is then a firing of its own.
  const leased = { id, dueAt };
  const take = async (tx: Transaction): Promise<boolean> => (await tx.firing.deleteMany({ where: leased })).count > 0;
  let problem: string | null = null;
  try {
    if ((await fire(firing, take)) === "done") await take(db());
    else await db().firing.updateMany({ where: leased, data: { dueAt: new Date(Date.now() + BUSY_MS) } });
  } catch (error) {
    problem = problemOf(error, "A trigger failed", { trigger: trigger.id });
    if (ageMs > GIVE_UP_MS) await take(db());
  }
  if (problem !== trigger.problem)
    await db().trigger.updateMany({ where: { id: trigger.id }, data: { problem: storable(problem) } });
  await announce(db(), trigger.workspaceId);
}
