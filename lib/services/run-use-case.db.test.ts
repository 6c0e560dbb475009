import { once } from "node:events";
import { expect, test } from "vitest";
import { z } from "zod";
import { CHANGES_CHANNEL } from "@/lib/db/announce";
import { withConnection } from "@/lib/db/connect";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { databaseUrl } from "@/lib/db/url";
import { invokeByName, useCases } from "./registry";
import { runUseCase } from "./run-use-case";
import { defineCommand, type Permission } from "./use-case";

const input = z.object({ title: z.string().min(1, "Give it a title."), count: z.number().default(1) });
const echo = (permission: Permission) => defineCommand({ permission, input, run: async (_caller, parsed) => parsed });

test.each([
  ["viewer", ["read"]],
  ["member", ["read", "review", "triage", "publish"]],
  ["admin", ["read", "review", "triage", "publish", "admin"]],
] as const)("a %s may %j and no more", async (role, granted) => {
  const { caller } = await seedWorkspace({ role });
  for (const permission of ["read", "review", "triage", "publish", "admin"] as const) {
    const outcome = await runUseCase(caller, echo(permission), { title: "x" }).then(
      () => "ran",
      (error) => error.code,
    );
    expect(outcome, permission).toBe(granted.some((it) => it === permission) ? "ran" : "forbidden");
  }
});

test("bad input is refused in words, and text that Postgres would refuse is mended", async () => {
  const { caller } = await seedWorkspace();
  await expect(runUseCase(caller, echo("read"), { title: "", count: "2" })).rejects.toMatchObject({
    code: "invalid",
    message: "Give it a title. count: Invalid input: expected number, received string.",
  });
  expect(await runUseCase(caller, echo("read"), { title: "a\0" })).toEqual({ title: "a\uFFFD", count: 1 });
});

test("a command announces its workspace", async () => {
  const { caller } = await seedWorkspace();
  await withConnection(databaseUrl(), async (client) => {
    await client.query(`LISTEN ${CHANGES_CHANNEL}`);
    const heard = once(client, "notification");
    await runUseCase(caller, echo("read"), { title: "x" });
    expect(await heard).toMatchObject([{ payload: expect.stringContaining(caller.workspaceId) }]);
  });
});

test("no command can be run as a query, and no name outside the registry at all", async () => {
  const { caller } = await seedWorkspace();
  const commands = Object.entries(useCases).flatMap(([name, { kind }]) => (kind === "command" ? [name] : []));
  for (const name of [...commands, "constructor", "__proto__"]) {
    await expect(invokeByName(caller, "query", name, {}), name).rejects.toThrow("There is no such query");
  }
});
