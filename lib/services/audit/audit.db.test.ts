import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { recordEvent } from "@/lib/services/events";
import { invoke } from "@/lib/services/registry";

test("changes, system events and unknown types read as sentences, and can be filtered", async () => {
  const { caller } = await seedWorkspace();
  await invoke((await seedWorkspace()).caller, "renameWorkspace", { name: "Elsewhere" });
  await invoke(caller, "updatePolicy", { level: "light" });
  await recordEvent(db(), { ...caller, actorId: null }, "finding.fixed", "gone", { passId: 7 });
  await recordEvent(db(), caller, "night_shift.switched_on", "any", { name: "Late" });
  const read = async (filter: object) =>
    (await invoke(caller, "getAuditLog", filter)).entries.map(({ actor, phrase }) => `${actor} ${phrase}`).sort();

  const system = ["Control Center found a finding fixed"];
  const settings = ["test-admin changed level from balanced to light", "test-admin switched on the night shift “Late”"];
  expect(await read({})).toEqual([...system, ...settings]);
  expect(await read({ actor: "system" })).toEqual(system);
  expect(await read({ topic: "triage" })).toEqual(system);
  expect(await read({ topic: "settings", actor: caller.actorId })).toEqual(settings);
});

test("pages neither skip nor repeat events of one instant", async () => {
  const { caller } = await seedWorkspace();
  const event = { workspaceId: caller.workspaceId, type: "pass.retried", subjectId: "gone", createdAt: new Date() };
  await db().event.createMany({ data: Array.from({ length: 60 }, () => event) });
  const first = await invoke(caller, "getAuditLog", { topic: "reviews" });
  const second = await invoke(caller, "getAuditLog", { topic: "reviews", after: first.next! });
  expect([first.entries.length, second.entries.length, second.next]).toEqual([50, 10, null]);
  expect(new Set([...first.entries, ...second.entries].map(({ id }) => id)).size).toBe(60);
});
