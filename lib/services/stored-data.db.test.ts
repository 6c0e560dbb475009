import { expect, test, vi } from "vitest";
import { wrongSecretWarning } from "@/lib/db/saved-credentials";
import { openStoredData } from "@/lib/db/testing/open-stored-data";
import { databaseUrl } from "@/lib/db/url";
import { invoke } from "./registry";

test("a stored review, publication, panel, pipeline, case and credential open whole", async () => {
  const caller = await openStoredData("20261225171246_cases");
  const pull = { owner: "acme", repo: "shop", number: 1 };

  const review = (await invoke(caller, "getReview", pull))!;
  expect(review.pass).toMatchObject({ number: 2, status: "completed", walkthrough: "The walkthrough." });
  expect(review.ledger.filings.map(({ title }) => title).sort()).toEqual([
    "The fee is charged twice",
    "The refund is never checked",
  ]);
  expect(review.ledger.opinions).toHaveLength(2);
  expect(await invoke(caller, "getReview", { ...pull, pass: 1 })).toMatchObject({ pipeline: "gate" });
  expect(await invoke(caller, "getPublication", { publicationId: "dwgyseug5gjow07jj5nr6zja" })).toMatchObject({
    status: "published",
    event: "COMMENT",
    findingIds: { length: 2 },
  });
  expect((await invoke(caller, "getAuditLog", { topic: "publishing" })).entries.map(({ phrase }) => phrase)).toEqual([
    "published the Hold review as a comment",
    "asked to publish the Hold review",
  ]);

  const [jury] = await invoke(caller, "listJuries", { passId: review.pass.id });
  expect((await invoke(caller, "getPanel", { panelId: jury!.id })).report).toMatchObject({ result: "PASS_WITH_NOTES" });

  expect((await invoke(caller, "getPipeline", { name: "gate" })).versions[0]?.yaml).toContain("agent: qa");
  const run = await invoke(caller, "getPipelineRun", { runId: "yrcytlqtn4rv0n3zi7dft3ie" });
  expect(run.steps.map(({ status }) => status)).toEqual(["finished", "finished", "finished"]);

  const { rows } = await invoke(caller, "listCases", {});
  const { frozen, sources, replays } = await invoke(caller, "getCase", { caseId: rows[0]!.id });
  expect(frozen.expected_outcome).toBe("This can no longer happen: The fee is charged twice");
  expect(await invoke(caller, "getTrace", { agentRunId: sources[0]!.id })).toHaveLength(7);
  expect((await invoke(caller, "getReplay", { replayId: replays[0]!.id })).files).toHaveLength(2);
  await expect(invoke(caller, "getTrace", { agentRunId: "22ccb114427306ba" })).rejects.toThrow("was removed");

  expect(await wrongSecretWarning(databaseUrl())).toBeNull();
  vi.stubEnv("CONTROL_CENTER_SECRET", "another-secret-0123456789abcdef");
  expect(await wrongSecretWarning(databaseUrl())).toMatch(/1 of 1 saved.*earlier CONTROL_CENTER_SECRET/);
});
