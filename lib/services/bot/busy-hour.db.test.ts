import { expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { temporaryDir } from "@/lib/git/testing/fixture-repo";
import { startStandInGitHub } from "@/lib/sample/github/start";
import { StandInState, timestamp } from "@/lib/sample/github/state";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { syncWorkspace } from "@/lib/services/inbox/sync-workspace";
import { invoke } from "@/lib/services/registry";
import { pollDueRepositories } from "./poll";

/** The limit and the number of rounds are both this many times smaller than on github.com, to keep the test quick. */
const SCALE = 10;
const LIMIT = 5_000 / SCALE;
const REPOSITORIES = 30;
const MINUTE = 60_000;

test("an hour of polling 30 busy repositories leaves the reserve, serves them all, and says that it slowed", async () => {
  let state = StandInState.parse({});
  const standIn = await startStandInGitHub({
    reposDir: temporaryDir(),
    persistence: { load: async () => state, edit: (work) => work(state, async (saved) => void (state = saved)) },
  });
  onTestFinished(() => standIn.close());
  const { caller } = await seedWorkspace();
  const { workspaceId } = caller;
  await db().bot.deleteMany();
  const secret = await standIn.addUser("reviewer");
  await invoke(caller, "saveGitHubConnection", { address: standIn.url, kind: "token", secret });
  for (let index = 0; index < REPOSITORIES; index++) {
    const repo = await standIn.createRepository({ owner: "acme", name: `shop-${index}`, files: { a: "" } });
    await repo.openPull({ title: "Busy", branch: "main", fork: true });
    await db().repository.create({ data: { workspaceId, ...repo.ref, htmlUrl: repo.url } });
  }
  await invoke(caller, "switchBot", { part: "bot", on: true });

  /** Changes all four lists that are polled, in every repository. */
  function beBusy(id: number) {
    const said = { id, author: "author", body: "More", createdAt: timestamp() };
    for (const repo of state.repos) {
      repo.labelEvents = [{ ...said, number: 1, label: "bug" }];
      const replies = [{ ...said, replyTo: 1, reviewId: 1, commitId: "" }];
      repo.pulls = repo.pulls.map((pull) => ({ ...pull, updatedAt: timestamp(), issueComments: [said], replies }));
    }
  }
  const poll = () => Promise.all([syncWorkspace(workspaceId, "due"), pollDueRepositories()]);
  const slowed = async () => [
    (await invoke(caller, "listRepositories", {})).some(({ slowedMs }) => slowedMs),
    (await invoke(caller, "getBot", {})).polling.slowedMs !== null,
  ];

  vi.stubEnv("CONTROL_CENTER_POLL_SECONDS", String(60 * SCALE));
  vi.useFakeTimers({ toFake: ["Date"] });
  standIn.limitRate(LIMIT);
  const [startMs, before] = [Date.now(), standIn.requests().length];
  for (let minute = 0; minute < 60; minute++) {
    vi.setSystemTime(startMs + minute * MINUTE);
    beBusy(minute + 1);
    await poll();
    if (minute === 30) expect(await slowed()).toEqual([true, true]);
  }

  const sent = standIn.requests().slice(before);
  expect(sent.filter(({ status }) => status !== 200)).toEqual([]);
  // Polls that are under way when the reserve is reached still finish.
  expect(LIMIT - sent.length).toBeGreaterThan(LIMIT / 4 - 20);
  const polls = state.repos.flatMap(({ name }) =>
    ["pulls?", "issues/events"].map((list) => sent.filter(({ path }) => path.includes(`/${name}/${list}`)).length),
  );
  expect(Math.min(...polls)).toBeGreaterThanOrEqual(20 / SCALE);
  await (await gitHubFor(workspaceId)).createIssueComment({ owner: "acme", name: "shop-0", number: 1 }, "Still works");

  vi.setSystemTime(startMs + 70 * MINUTE);
  await poll();
  expect(await slowed()).toEqual([false, false]);
}, 60_000);
