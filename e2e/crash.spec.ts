import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { withConnection } from "@/lib/db/connect";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { addFinding, answerAll, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { test, type Command, type Installation } from "./support/installation";

/** The supervisor, the web app, the worker and Postgres, all at once. */
async function killEverything(command: Command, { home }: Installation) {
  const { pid } = command.process;
  const children = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" })
    .split("\n")
    .map((row) => row.trim().split(/\s+/).map(Number))
    .flatMap(([child, parent]) => (parent === pid ? child : []));
  const postmaster = Number(readFileSync(path.join(home, "postgres/data/postmaster.pid"), "utf8").split("\n")[0]);
  for (const victim of new Set([Number(pid), ...children, postmaster])) process.kill(victim, "SIGKILL");
  await command.exitCode;
}

test("kill -9 in a review repeats no recorded model call, and kill -9 in publishing leaves one review", async ({
  installation,
  page,
}) => {
  test.slow();
  let stalled = true;
  const model = await startScriptedModel(
    panelScript({
      review: ({ role, turn }) => {
        if (turn === 1)
          return { calls: [addFinding(`Seen by ${role}`, { file_path: "pay.js", original_code: `${role}();` })] };
        return role === "qa" && stalled ? new Promise(() => undefined) : { calls: [finish()] };
      },
      cross_check: answerAll("confirm"),
    }),
  );
  const gitHub = await startTemporaryStandIn();
  const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: { README: "Shop\n" } });
  const pull = await repo.openPull({ title: "Pay", files: { "pay.js": "qa();\narchitect();\nengineer();\n" } });
  const env = {
    GITHUB_API_URL: gitHub.apiUrl,
    GH_TOKEN: await gitHub.addUser("reviewer"),
    OPENAI_BASE_URL: model.baseUrl,
    OPENAI_MODEL: SCRIPTED_MODEL,
  };
  const asked = () => model.requests.map(readAgentTurn).map(({ task, role, turn }) => `${task} ${role} ${turn}`);
  const reviewTab = `${installation.url}/w/main/pr/acme/shop/1/review`;

  try {
    const first = installation.start(env);
    await page.goto(await first.signInLink());
    await page.getByRole("textbox", { name: /repository or pull request/i }).fill(pull.url);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/pr\/acme\/shop\/1/);
    await page.goto(reviewTab);
    await page.getByRole("button", { name: "Ask AI" }).click();
    await withConnection(installation.postgres.url(), async (client) => {
      const finished = async () => (await client.query(`SELECT FROM "AgentRun" WHERE status = 'finished'`)).rowCount;
      await expect.poll(finished).toBe(2);
    });
    await expect.poll(asked).toContain("review qa 2");
    await killEverything(first, installation);

    stalled = false;
    model.requests.length = 0;
    const second = installation.start(env);
    await second.signInLink();
    await page.goto(reviewTab);
    await page.getByRole("button", { name: "Publish to GitHub" }).click();
    expect(asked().filter((call) => call.startsWith("review"))).toEqual(["review qa 2"]);

    gitHub.injectFault("createReview", { kind: "hold", when: "after-storing" });
    await page.getByRole("dialog").getByRole("button", { name: "Publish", exact: true }).click();
    await expect.poll(pull.reviews).toHaveLength(1);
    await killEverything(second, installation);

    gitHub.releaseFaults();
    await installation.start(env).signInLink();
    await page.goto(reviewTab);
    await expect(page.getByRole("link", { name: /Published/ })).toBeVisible();
    const reviews = await pull.reviews();
    expect(
      reviews.map(({ comments }) => comments.map(({ line, body }) => [line, /Seen by (\w+)/.exec(body)?.[1]]).sort()),
    ).toEqual([
      [
        [1, "qa"],
        [2, "architect"],
        [3, "engineer"],
      ],
    ]);
  } finally {
    await Promise.all([model.close(), gitHub.close()]);
  }
});
