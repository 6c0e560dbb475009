import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { recordEvent } from "@/lib/services/events";
import { startPublishHarness } from "@/lib/services/publishing/testing/publish-harness";
import { invoke } from "@/lib/services/registry";

test("changes, system events and unknown types read as sentences, and can be filtered", async () => {
  const { caller } = await seedWorkspace();
  await invoke((await seedWorkspace()).caller, "renameWorkspace", { name: "Elsewhere" });
  await invoke(caller, "updatePolicy", { level: "light" });
  await recordEvent(db(), { ...caller, actorId: null }, "finding.fixed", "gone", { passId: 7 });
  const { workspaceId, actorId } = caller;
  await db().event.create({ data: { workspaceId, actorId, type: "night_shift.on", subjectId: "any" } });
  const read = async (filter: object) =>
    (await invoke(caller, "getAuditLog", filter)).entries.map(({ actor, phrase }) => `${actor} ${phrase}`).sort();

  const system = ["Control Center resolved a finding, as a check showed it to be fixed"];
  const settings = [
    "test-admin changed the review level from balanced to light",
    "test-admin did something that this release records as “night_shift.on”",
  ];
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

test("a refused publication does not read like a sent one, and a dismissal has its reasons", async () => {
  const { caller, standIn, passId, findings, publish } = await startPublishHarness();
  const read = async (topic: "publishing" | "triage") =>
    (await invoke(caller, "getAuditLog", { topic })).entries.map(({ phrase }) => phrase);
  standIn.injectFault("createReview", { kind: "status", status: 403, message: "Resource not accessible" });
  await publish();
  await publish();
  expect(await read("publishing")).toEqual([
    "published the Block review as a request for changes",
    "asked to publish the Block review",
    expect.stringMatching(/^could not publish the Block review: “Nothing was sent\. .+”$/),
    "asked to publish the Block review",
  ]);

  const findingId = findings[0]!.id;
  await invoke(caller, "triageReview", { passId, steps: [{ type: "dismiss", findingId }], note: "It is a retry." });
  await invoke(caller, "triageReview", { passId, steps: [{ type: "explain", findingId, reason: "not_worth_it" }] });
  expect(await read("triage")).toEqual([
    "gave a reason for dismissing “The fee is charged twice”: “not worth it”",
    "dismissed “The fee is charged twice”: “It is a retry”",
  ]);
});
