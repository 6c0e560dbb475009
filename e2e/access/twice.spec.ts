import { db } from "@/lib/db/client";
import { serverActions } from "../support/server-actions";
import { test } from "../support/shop";
import { expect } from "../support/test";
import { inputsFor } from "./inputs";
import { fillTarget } from "./target";

/** They replace or take away what the others need, so they come last, in this order. */
const LAST = [/^(startReview|runPipeline)/, /^(remove(?!Repository)|delete|revoke)/, /^removeRepository/];
/** The connections in use stay, so that nothing falls back on the real GitHub or OpenAI. */
const FURTHER_ENDPOINT = { kind: "model", name: "further" };
const CHANGED: Record<string, object> = {
  addModelConnection: FURTHER_ENDPOINT,
  removeConnection: FURTHER_ENDPOINT,
};

test("every command that arrives twice at once, and again later, is carried out once", async ({
  page,
  workspace,
  shop,
}) => {
  test.setTimeout(240_000);
  const { useCases } = await import("@/lib/services/registry");
  const { known } = await fillTarget(workspace, shop);
  const headers = { "Next-Action": serverActions().runCommand!, "Content-Type": "text/plain" };

  async function send(name: string, input: object, requestId: string) {
    const data = JSON.stringify([workspace.slug, name, input, requestId]);
    const response = await page.request.post(workspace.url, { headers, data });
    const row = /^\w+:(\{"ok":.*)$/m.exec(await response.text())?.[1];
    return JSON.parse(row ?? "null", (_key, value) => (value === "$undefined" ? undefined : value));
  }
  const acts = () => db().event.findMany({ where: { workspaceId: workspace.id, actorId: workspace.caller.actorId } });

  const rank = (name: string) => LAST.findIndex((pattern) => pattern.test(name));
  const commands = Object.entries(useCases)
    .filter(([, { kind }]) => kind === "command")
    .sort(([one], [other]) => rank(one) - rank(other));
  const worked = new Set<string>();
  for (const [name, { input: schema }] of commands) {
    for (const made of inputsFor(name, schema, known)) {
      const [input, requestId] = [{ ...made, ...CHANGED[name] }, crypto.randomUUID()];
      const before = new Set((await acts()).map(({ id }) => id));
      const [first, second] = await Promise.all([send(name, input, requestId), send(name, input, requestId)]);
      expect.soft(first, name).toHaveProperty("ok");
      expect.soft([second, await send(name, input, requestId)], name).toEqual([first, first]);

      const done = (await acts()).filter(({ id }) => !before.has(id)).map(({ type, subjectId }) => type + subjectId);
      expect.soft(done, `what ${name} did`).toEqual([...new Set(done)]);
      if (first?.ok) worked.add(name);
    }
  }
  // Refusals alone would prove little.
  expect(worked.size).toBeGreaterThan(commands.length / 3);
  expect(["createApiToken", "addFinding", "triageReview"].filter((name) => !worked.has(name))).toEqual([]);

  const links = await Promise.all(["one", "two"].map((id) => send("createInvitationLink", { role: "viewer" }, id)));
  expect(links[0].data.url, "a deliberate repeat").not.toBe(links[1].data.url);
});
