import { readdirSync, readFileSync } from "node:fs";
import type { APIRequestContext } from "@playwright/test";
import type { z } from "zod";
import { createSignInLink } from "@/lib/auth/sign-in-link";
import { localUrl } from "@/lib/config/addresses";
import { packagePath } from "@/lib/config/package-path";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { connectOverHttp } from "@/lib/mcp/testing/connect";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL } from "@/lib/sample/model/server";
import { SCOPES } from "@/lib/services/permissions";
import type { Caller, Scope } from "@/lib/services/use-case";
import { serverActions } from "../support/server-actions";
import { test } from "../support/shop";
import { expect } from "../support/test";
import { inputsFor, namesAnId } from "./inputs";
import { rowsOf } from "./rows-of";
import { fillTarget } from "./target";

// Use cases, pages, and routes under /api/w/[workspace] are covered as they appear. Anything else must be listed here.

/** Commands that a viewer may run, since they touch only what is the viewer's own. */
const VIEWER_COMMANDS = ["createApiToken", "markDone", "openSample", "revokeApiToken", "setFileViewed", "unlinkGitHub"];
/** They take ids as a filter, so those of another workspace match nothing and are not refused. */
const FILTERS = ["listLearnedRules", "listQuestions", "markSeen"];
const PUBLIC_PAGES = ["/sign-in", "/sign-in/invitation"];
const SERVER_ACTIONS = ["runCommand", "signOut"];

/** What each route outside a workspace answers when it is shown no proof of its own. A session is none. */
const OTHER_ROUTES: Record<string, number> = {
  "GET /api/auth/callback/github": 303,
  "GET /api/auth/github": 303,
  "POST /api/auth/invitation": 303,
  "GET /api/auth/link": 303,
  "HEAD /api/auth/link": 204,
  "POST /api/github/webhook/[workspaceId]": 401,
  "GET /api/health": 200,
  "POST /api/mcp": 401,
  "GET /api/metrics": 401,
  "GET /api/ready": 200,
  "POST /api/sarif": 401,
};

const TOOL_SCOPES: Record<string, Scope> = {
  get_review: "read",
  list_review_nodes: "read",
  start_ai_review: "review",
  add_review_node: "review",
  confirm_review_node: "review",
  dispute_review_node: "review",
  finalize_review: "review",
  dispatch_reviewers: "review",
  dismiss_review_node: "triage",
  resolve_review_node: "triage",
  publish_review_to_github: "publish",
  convene_jury: "review",
  convene_braintrust: "review",
  get_panel: "read",
  list_pipelines: "read",
  run_pipeline: "review",
  replay_case: "review",
  prove_finding: "review",
  fix_finding: "review",
  publish_fix: "publish",
  get_pipeline_run: "read",
};

/** What a tool that reads says of the target, where that is not its verdict. */
const READ_ANSWERS: Record<string, string> = { get_panel: '"kind":"reply"', list_pipelines: '"name":"guarded"' };

function filesInApp(name: "page" | "route") {
  return readdirSync(packagePath("app"), { recursive: true, encoding: "utf8" })
    .filter((file) => new RegExp(`(^|/)${name}\\.tsx?$`).test(file))
    .map((file) => ({
      pattern: `/${file}`.replace(/\/\(.*?\)|\/\w+\.tsx?$/g, "") || "/",
      source: readFileSync(packagePath("app", file), "utf8"),
    }));
}

test("every use case, route, page and tool refuses whom it should", async ({ playwright, workspace, shop }) => {
  test.setTimeout(240_000);
  const { invoke, useCases } = await import("@/lib/services/registry");
  const { known, address, contents, secrets } = await fillTarget(workspace, shop);
  const actions = serverActions();

  async function sessionOf(user?: { email: string }) {
    const request = await playwright.request.newContext({ baseURL: localUrl(), maxRedirects: 0 });
    if (user) await request.get(await createSignInLink(user.email, localUrl()));
    return request;
  }
  const [aViewer, aMember, other] = [
    await seedMember(workspace.id, "viewer"),
    await seedMember(workspace.id),
    await seedWorkspace(),
  ];
  const [stranger, viewer, member, outsider] = await Promise.all([
    sessionOf(),
    sessionOf(aViewer.user),
    sessionOf(aMember.user),
    sessionOf(other.user),
  ]);

  // The outsider is an admin at home, with a GitHub of their own that lacks the repository.
  const otherGitHub = await startTemporaryStandIn();
  await invoke(other.caller, "saveGitHubConnection", {
    address: otherGitHub.apiUrl,
    kind: "token",
    secret: await otherGitHub.addUser("outsider"),
  });
  await invoke(other.caller, "saveModelConnection", { baseUrl: shop.model.baseUrl, model: SCRIPTED_MODEL });

  async function agentOf(caller: Caller, scope: Scope | "all") {
    const { secret } = await invoke(caller, "createApiToken", {
      name: scope,
      scopes: scope === "all" ? [...SCOPES] : [scope],
    });
    return connectOverHttp(localUrl(), secret);
  }
  const viewersAgent = await agentOf(aViewer.caller, "read");
  const outsidersAgent = await agentOf(other.caller, "all");
  const scoped = await Promise.all(
    SCOPES.map(async (scope) => ({ scope, ...(await agentOf(workspace.caller, scope)) })),
  );
  const before = await rowsOf(workspace.id);

  function expectNoLeak(who: APIRequestContext, text: string, what: string) {
    const hidden = who === viewer || who === member ? secrets : [...secrets, ...contents];
    expect
      .soft(
        hidden.filter((it) => text.includes(it)),
        `${what} leaks`,
      )
      .toEqual([]);
  }

  await test.step("use cases", async () => {
    expect.soft(Object.keys(actions).sort()).toEqual(SERVER_ACTIONS);
    for (const [name, { kind, permission, input: schema }] of Object.entries(useCases)) {
      /** Sends what the browser sends, and gives the code of the refusal, or "ok". */
      const send = async (who: APIRequestContext, slug: string, input: object) => {
        const response = await (kind === "query"
          ? who.post(`/api/w/${slug}/queries/${name}`, { data: input })
          : who.post(`/w/${slug}`, {
              headers: { "Next-Action": actions.runCommand!, "Content-Type": "text/plain" },
              data: JSON.stringify([slug, name, input]),
            }));
        const text = await response.text();
        expectNoLeak(who, text, name);
        return /"ok":false,"error":\{"code":"(\w+)"/.exec(text)?.[1] ?? (text.includes('"ok":true') ? "ok" : text);
      };

      for (const input of inputsFor(name, schema, known)) {
        const expectAnswer = async (who: APIRequestContext, role: string, answer: string) =>
          expect.soft(await send(who, workspace.slug, input), `${name} as ${role}`).toBe(answer);
        await expectAnswer(stranger, "a stranger", "unauthenticated");
        await expectAnswer(outsider, "an outsider", "not_found");
        if (permission === "admin") await expectAnswer(member, "a member", "forbidden");

        const withId = namesAnId(input, known);
        if (kind === "command" ? !VIEWER_COMMANDS.includes(name) : permission !== "read")
          await expectAnswer(viewer, "a viewer", "forbidden");
        // This also shows that the ids are real.
        else if (kind === "query" && withId) await expectAnswer(viewer, "a viewer", "ok");
        else if (kind === "query") await send(viewer, workspace.slug, input);

        // Where their role allows everything, only the use case itself keeps them from our ids.
        if (withId)
          expect
            .soft(await send(outsider, other.workspace.slug, input), `${name} from another workspace`)
            .toBe(FILTERS.includes(name) ? "ok" : "not_found");
        else if (kind === "query") await send(outsider, other.workspace.slug, input);
      }
    }
  });

  const fill = (pattern: string, slug = workspace.slug) => {
    const values: Record<string, unknown> = {
      ...known.ids,
      ...address,
      workspace: slug,
      name: pattern.includes("pipelines") ? "pr_review" : "getViewer",
    };
    return pattern
      .replace(/\/\[\[.*?\]\]/, "")
      .replace(/\[(?:\.\.\.)?(\w+)\]/g, (_, name) => String(values[name] ?? "x"));
  };

  await test.step("routes", async () => {
    for (const { pattern, source } of filesInApp("route")) {
      const methods = [...source.matchAll(/(?:function|const|as) (GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b/g)].map(
        ([, method]) => method!,
      );
      expect.soft(methods, `the methods of ${pattern}`).not.toEqual([]);
      for (const method of methods) {
        const route = `${method} ${pattern}`;
        const expected: [APIRequestContext, number | undefined][] = pattern.startsWith("/api/w/[workspace]/")
          ? [
              [stranger, 401],
              [outsider, 404],
            ]
          : [stranger, viewer, outsider].map((who) => [who, OTHER_ROUTES[route]]);
        for (const [who, status] of expected) {
          const response = await who.fetch(fill(pattern), { method });
          expect.soft(response.status(), route).toBe(status);
          expectNoLeak(who, await response.text(), route);
        }
      }
    }
  });

  await test.step("pages", async () => {
    for (const { pattern } of filesInApp("page")) {
      const read = async (who: APIRequestContext, slug?: string) => {
        const response = await who.get(fill(pattern, slug), { maxRedirects: 5 });
        expectNoLeak(who, await response.text(), pattern);
        return response;
      };
      const { pathname } = new URL((await read(stranger)).url());
      if (!PUBLIC_PAGES.includes(pattern)) expect.soft(pathname, pattern).toBe("/sign-in");
      await read(viewer);
      if (!pattern.startsWith("/w/")) continue;
      expect.soft((await read(outsider)).status(), pattern).toBe(404);
      await read(outsider, other.workspace.slug);
    }
  });

  await test.step("tools", async () => {
    const { tools } = await viewersAgent.client.listTools();
    expect(tools.map(({ name }) => name).sort()).toEqual(Object.keys(TOOL_SCOPES).sort());
    for (const { name, inputSchema } of tools) {
      const [args = {}] = inputsFor(name, inputSchema as z.core.JSONSchema.JSONSchema, known);
      const needed = TOOL_SCOPES[name];
      const data = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
      for (const who of [stranger, member])
        expect.soft((await who.post("/api/mcp", { data })).status(), name).toBe(401);

      const { isError, text } = await outsidersAgent.attempt(name, args);
      if (Object.keys(args).length > 0)
        expect.soft({ isError, text }, `${name} from another workspace`).toEqual({
          isError: true,
          text: expect.stringMatching(/no such (review space|panel|conversation|run|replay|fix)|acme\/shop/),
        });
      expectNoLeak(outsider, text, name);

      for (const { scope, attempt } of [{ scope: "viewer", ...viewersAgent }, ...scoped]) {
        if (scope === needed && needed !== "read") continue;
        const answer =
          needed === "read"
            ? (READ_ANSWERS[name] ?? '"verdict":"block"')
            : `"${needed}" ${scope === "viewer" ? "permission" : "scope"}`;
        expect.soft((await attempt(name, args)).text, `${name} as ${scope}`).toContain(answer);
      }
    }
  });

  expect(await rowsOf(workspace.id)).toEqual(before);
  await Promise.all([
    otherGitHub.close(),
    ...[viewersAgent, outsidersAgent, ...scoped].map(({ client }) => client.close()),
  ]);
});
