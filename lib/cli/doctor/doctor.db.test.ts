import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { encryptSecret } from "@/lib/config/cipher";
import { db } from "@/lib/db/client";
import { withConnection } from "@/lib/db/connect";
import { createDatabase } from "@/lib/db/testing/create-database";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { databaseUrl } from "@/lib/db/url";
import { temporaryDir } from "@/lib/git/testing/fixture-repo";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { doctor } from "./doctor";

async function run(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const lines: string[] = [];
  vi.spyOn(console, "log").mockImplementation((line) => lines.push(stripVTControlCharacters(line)));
  return { exitCode: await doctor(), output: lines.join("\n").replace(/ +/g, " ") };
}

test("with nothing configured, nothing is broken and no connection is opened", async () => {
  const connect = vi.spyOn(Socket.prototype, "connect").mockImplementation(() => {
    throw new Error("A connection was opened.");
  });
  const { exitCode, output } = await run({ DATABASE_URL: "" });
  expect(output).toMatch(
    /^ok Settings .*\nok git .*\nnote Database .*\nnote GitHub .*GH_TOKEN.*\nnote Model .*OPENAI_API_KEY/,
  );
  expect(connect).not.toHaveBeenCalled();
  expect(exitCode).toBe(0);
});

test("each bad variable is named, and so is an empty key file", async () => {
  const home = temporaryDir();
  writeFileSync(path.join(home, "secret"), "");
  const emptyKey = { CONTROL_CENTER_HOME: home, CONTROL_CENTER_SECRET: "" };
  const network = { HTTPS_PROXY: "ftp://user:hunter2@proxy.invalid", NODE_EXTRA_CA_CERTS: path.join(home, "secret") };
  const { exitCode, output } = await run({
    ...emptyKey,
    ...network,
    PORT: "eighty",
    CONTROL_CENTER_RETENTION_DAYS: "0",
  });
  expect(output).toMatch(/^broken Settings PORT must .* CONTROL_CENTER_RETENTION_DAYS must .*secret is empty/);
  expect(output).toMatch(/HTTPS_PROXY must .* NODE_EXTRA_CA_CERTS must /);
  expect(output).not.toContain("hunter2");
  expect(exitCode).toBe(1);
});

test("the environment's connections and the saved ones are each tried, and no secret is printed", async () => {
  const gitHub = await startTemporaryStandIn();
  const model = await startScriptedModel(() => ({ calls: [{ name: "ping", arguments: { word: "ready" } }] }), {
    apiKey: "right-key",
  });
  onTestFinished(async () => void (await Promise.all([gitHub.close(), model.close()])));
  const { workspace } = await seedWorkspace();
  const config = { baseUrl: model.baseUrl, model: SCRIPTED_MODEL };
  const saved = { workspaceId: workspace.id, kind: "model", config } as const;
  await db().connection.createMany({
    data: [
      { ...saved, secretCipher: encryptSecret("right-key") },
      { ...saved, name: "lost", secretCipher: "made-with-another-key" },
    ],
  });

  const { exitCode, output } = await run({
    GITHUB_API_URL: gitHub.apiUrl,
    GH_TOKEN: await gitHub.addUser("reviewer"),
    OPENAI_BASE_URL: model.baseUrl,
    OPENAI_API_KEY: "wrong-key",
  });
  expect(output).toMatch(/^ok Database .*\nok GitHub .* as reviewer\. Git reaches the host\.\nbroken Model .*key/m);
  expect(output).toContain(`ok Model (${workspace.slug}) scripted`);
  expect(output).toMatch(/^broken Model \(.*, lost\) .*CONTROL_CENTER_SECRET/m);
  expect(output).not.toMatch(/right-key|wrong-key/);
  expect(exitCode).toBe(1);
});

test("git fetches one of the workspace's repositories, and a refusal is named", async () => {
  const gitHub = await startTemporaryStandIn();
  onTestFinished(() => gitHub.close());
  const { workspace } = await seedWorkspace();
  const [workspaceId, repo] = [workspace.id, { owner: "acme", name: "shop" }];
  await db().repository.create({ data: { workspaceId, ...repo, htmlUrl: gitHub.url } });
  const secretCipher = encryptSecret(await gitHub.addUser("reviewer"));
  const config = { apiUrl: gitHub.apiUrl, kind: "token" };
  await db().connection.create({ data: { workspaceId, kind: "github", config, secretCipher } });

  expect((await run({})).output).toMatch(/^note GitHub .* Git was refused access to .*acme\/shop/m);
  await gitHub.createRepository({ ...repo, files: { README: "" } });
  expect((await run({})).output).toMatch(/^ok GitHub .* Git fetched acme\/shop\.$/m);
});

test("an empty database is left empty, and one from a later version and an old git are broken", async () => {
  const { url } = await createDatabase(databaseUrl());
  expect(await run({ DATABASE_URL: url })).toMatchObject({ exitCode: 0, output: expect.stringContaining("lacks") });

  await withConnection(url, (client) =>
    client.query(
      "CREATE TABLE _prisma_migrations AS SELECT '2999_later' AS migration_name, '' AS checksum, now() AS finished_at",
    ),
  );
  const bin = temporaryDir();
  writeFileSync(path.join(bin, "git"), "#!/bin/sh\necho git version 2.9.5\n", { mode: 0o755 });
  const { exitCode, output } = await run({ PATH: `${bin}:${process.env.PATH}` });
  expect(output).toMatch(/^broken git .*Install git 2\.34.*\nbroken Database .*2999_later/m);
  expect(exitCode).toBe(1);
});
