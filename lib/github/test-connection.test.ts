import { afterAll, beforeAll, expect, it } from "vitest";
import type { StandInGitHub } from "@/lib/sample/github";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { testGitHub } from "./test-connection";
import type { GitHubCredentials } from "./types";

let standIn: StandInGitHub;
beforeAll(async () => void (standIn = await startTemporaryStandIn()));
afterAll(() => standIn.close());

const check = (credentials: GitHubCredentials, apiUrl = standIn.apiUrl) => testGitHub({ apiUrl, credentials });
const checkToken = (token: string, apiUrl?: string) => check({ kind: "token", token }, apiUrl);

it("names a token's user, and warns of a missing scope", async () => {
  const withScopes = async (scopes?: string[]) => checkToken(await standIn.addUser("reviewer", { scopes }));
  expect(await withScopes()).toEqual({ identity: { kind: "user", login: "reviewer" }, warning: null });
  expect((await withScopes(["gist", "repo"])).warning).toBeNull();
  expect((await withScopes(["public_repo"])).warning).toMatch("public repositories only");
  expect((await withScopes([])).warning).toMatch('lacks the "repo" scope');
});

it("says what a fine-grained token cannot read", async () => {
  expect((await checkToken(await standIn.addFineGrainedToken("reviewer"))).warning).toMatch(
    "cannot read the check runs",
  );
});

it("names an App, and warns of what it lacks", async () => {
  const complete = await check(await standIn.addApp({ slug: "panel" }));
  expect(complete).toEqual({ identity: { kind: "app", login: "panel[bot]" }, warning: null });
  const weak = await standIn.addApp({
    slug: "weak",
    permissions: { contents: "read", pull_requests: "read" },
    repos: [],
  });
  expect((await check(weak)).warning).toMatch(/lacks "Pull requests: write".*not installed anywhere/);
});

it("says what works without a token", async () => {
  expect(await check({ kind: "anonymous" })).toEqual({
    identity: null,
    warning: expect.stringContaining("only public"),
  });
});

it("tells a wrong App id from another App's key", async () => {
  const [app, other] = await Promise.all([standIn.addApp({ slug: "one" }), standIn.addApp({ slug: "two" })]);
  await expect(check({ ...app, appId: "7" })).rejects.toThrow("no App with that id");
  await expect(check({ ...app, privateKey: other.privateKey })).rejects.toThrow("belong to the same App");
});

it("names a wrong token without repeating it", async () => {
  await expect(checkToken("secret")).rejects.toThrow(/^(?!.*secret).*rejected the token/);
  await expect(checkToken("secret\nmore")).rejects.toThrow(/^(?!.*secret).*stray character/);
});

it("names a wrong address", async () => {
  await expect(checkToken(await standIn.addUser("reviewer"), standIn.url)).rejects.toThrow(
    "not the root of GitHub's API",
  );
  standIn.injectFault("getMeta", { kind: "status", status: 200, message: "Some other service" });
  await expect(check({ kind: "anonymous" })).rejects.toThrow("does not answer like GitHub's API");
});
