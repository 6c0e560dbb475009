import { expect, test } from "vitest";
import { hostTools } from "@/lib/agents/tools/host-tools";
import { startShop } from "@/lib/sample/github/testing/shop";
import { createGitHub } from "./create-github";
import { pullHost } from "./pull-host";

test("a reviewer is never told that nothing failed when CI could not be read", async () => {
  const { standIn, pull, token } = await startShop({ private: true });
  async function toldWith(token: string) {
    const gitHub = createGitHub({ apiUrl: standIn.apiUrl, credentials: { kind: "token", token } });
    const host = pullHost(async () => gitHub, pull.ref, await pull.headSha(), "");
    return hostTools(host)
      .find(({ spec }) => spec.name === "failing_checks")
      ?.call("{}", "call");
  }
  const fineGrained = await standIn.addFineGrainedToken("reviewer");
  expect(await toldWith(token)).toBe("No check has failed so far.");
  expect(await toldWith(fineGrained)).toMatch(/^CI could not be read in full.*\n.*check runs\.$/);

  await pull.setCheck({ name: "unit", state: "failure" });
  expect(await toldWith(fineGrained)).toMatch(/^CI could not be read in full[^]*\n## unit\n.*failure$/);
});
