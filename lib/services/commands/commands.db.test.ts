import { expect, test, vi } from "vitest";
import { panelScript } from "@/lib/sample/testing/panel-script";
import { hasSandbox } from "@/lib/sandbox/testing/has-sandbox";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { cancel, work } from "@/lib/services/testing/runs";

const SECRET = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");

test.runIf(hasSandbox)(
  "an admin sees the inferred commands, saves others, and watches and cancels a trial",
  async () => {
    const { caller } = await startReviewHarness({
      base: { "package.json": JSON.stringify({ scripts: { test: "node --test" } }), note: `${SECRET}\n` },
      pull: { title: "Add a file", files: { "a.js": "" } },
      script: panelScript({}),
    });
    const [{ id: repositoryId }] = await invoke(caller, "listRepositories", {});
    await expect(invoke(caller, "tryCommands", { repositoryId })).rejects.toThrow("sandbox is off");
    await invoke(caller, "setSandbox", { repositoryId, on: true });
    expect(await invoke(caller, "findCommands", { repositoryId })).toMatchObject({
      setup: null,
      test: { command: "npm test --", origin: { kind: "inferred" } },
    });
    async function start(setup: string, test: string) {
      await invoke(caller, "saveCommands", { repositoryId, setup, test });
      return (await invoke(caller, "tryCommands", { repositoryId })).runId;
    }
    const logOf = async (runId: string) => (await invoke(caller, "getSandboxLog", { runId })).log;
    await expect(start(`TOKEN=${SECRET} make`, "")).rejects.toThrow("secret");

    const slow = await start("cat note; sleep 600", "");
    expect(await invoke(caller, "tryCommands", { repositoryId })).toEqual({ runId: slow });
    const working = work(slow);
    const live = { stage: "Installing the dependencies", output: "[REDACTED]\n", running: true };
    await vi.waitFor(async () => expect(await logOf(slow)).toEqual(live), { timeout: 30_000, interval: 200 });
    await cancel(caller, slow);
    expect(await working).toBe("stopped");

    expect(await work(await start(" \r\n", "false"))).toBe("failed");
    expect(await invoke(caller, "getSavedCommands", { repositoryId })).toMatchObject({
      setup: null,
      trial: { problem: expect.stringContaining("tests exited with code 1") },
    });
    const good = await start("printf made > made", "cat made");
    expect(await work(good)).toBe("finished");
    expect(await logOf(good)).toEqual({ stage: "Running the tests", output: "made", running: false });
  },
);
