import { buildSchema, findBreakingChanges } from "graphql";
import { describe, expect, it, vi } from "vitest";
import { SCHEMA } from "@/lib/sample/github/graphql/schema";
import { startShop } from "@/lib/sample/github/testing/shop";
import { trafficChannel, type Traffic } from "@/lib/sample/github/traffic";
import { gitHubSchema } from "./graphql";
import { deliveryProblems } from "./rest";
import { problemsOf, watchStandIns } from "./watch";

function traffic(request: string, body?: object, answer?: unknown, status = 200): Traffic {
  const [method = "", path = ""] = request.split(" ");
  return {
    method,
    path: path === "/graphql" ? "/api/graphql" : `/api/v3/repos/acme/shop${path}`,
    body: body ? JSON.stringify(body) : "",
    deliberate: false,
    answer: answer ? { status, json: JSON.stringify(answer) } : null,
  };
}

const graphql = (query: string, variables = {}, data?: object) =>
  traffic("POST /graphql", { query, variables }, data && { data });
const VIEWER = "{ viewer { login } }";
const NODE = "query($id: ID!) { node(id: $id) { ... on PullRequestReviewThread { isResolved } } }";

describe("what departs from GitHub's schemas", () => {
  it.each([
    [traffic("GET /pull/1"), "GitHub has no such endpoint"],
    [traffic("GET /pulls/first"), "path.pull_number should be integer"],
    [traffic("GET /pulls?state=merged"), "query.state should be equal to one of the allowed values (open, closed"],
    [traffic("GET /issues/events?since=2020"), "query.since is not a parameter"],
    [traffic("POST /issues/1/comments", {}), "body should have required property"],
    [traffic("POST /pulls/1/reviews", { comments: [{ path: "a", body: "b", row: 1 }] }), "body.comments[].row is not"],
    [traffic("GET /pulls/1/reviews", undefined, [{ id: "1" }]), 'answer[].id should be integer, but is "1"'],
    [traffic("GET /pulls/1/reviews", undefined, [{ user: { nick: "a" } }]), "answer[].user.nick is not a field"],
    [traffic("POST /pulls/1/reviews", {}, {}, 201), "GitHub never answers 201 here"],
    [graphql("{ viewer { nick } }"), 'Cannot query field "nick"'],
    [graphql("{ viewer"), "Syntax Error"],
    [graphql(NODE), '"$id" of required type "ID!" was not provided'],
    [graphql(VIEWER, { id: "1" }), "$id is not declared"],
    [graphql(VIEWER, {}, { viewer: {} }), "answer.viewer.login: Cannot return null"],
    [graphql(VIEWER, {}, { viewer: { login: "a", name: "A" } }), "answer.viewer.name was not asked for"],
    [graphql(NODE, { id: "1" }, { node: { isResolved: 1 } }), "answer.node.isResolved should be true, but is 1"],
    [graphql('{ node(id: "1") { ... on Comment { body } } }', {}, { node: { body: 1 } }), 'body should be "1"'],
  ])("is named, case %#", async (given, problem) => {
    expect(await problemsOf(given)).toEqual([expect.stringContaining(problem)]);
  });

  it("is named in a delivery", () => {
    const payload = { action: "labeled", number: "1" };
    expect(deliveryProblems("pull_request", payload)).toEqual(['payload.number should be integer, but is "1"']);
  });

  it("fails the check once, unless a fault or the test meant it", async () => {
    const { standIn } = await startShop();
    // Kept from the channel, where this test's own check would fail on it.
    const published = vi.spyOn(trafficChannel, "publish").mockReturnValue();
    standIn.injectFault("getRepository", { kind: "status", status: 418 });
    await fetch(`${standIn.apiUrl}/repos/acme/shop`);
    await fetch(`${standIn.apiUrl}/nothing`, { headers: { "x-deliberate-fault": "yes" } });
    await fetch(`${standIn.apiUrl}/repos/acme/shop?full=1`);

    const subscribed = vi.spyOn(trafficChannel, "subscribe").mockReturnValue();
    const watch = watchStandIns();
    for (const [message] of published.mock.calls) subscribed.mock.calls[0]?.[0](message, trafficChannel.name);
    await expect(watch.check()).rejects.toThrow(/schemas:\n  GET \S+\?full=1: query.full is not a parameter[^\n]*$/);
    await watch.check();
  });
});

it("the stand-in's GraphQL schema is a part of GitHub's", () => {
  const differences = findBreakingChanges(buildSchema(SCHEMA), gitHubSchema);
  // The library adds its own directives to every schema that it builds.
  expect(differences.filter(({ type }) => !type.startsWith("DIRECTIVE_"))).toEqual([]);
});
