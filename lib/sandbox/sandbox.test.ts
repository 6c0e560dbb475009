import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { homeDir } from "@/lib/config/home";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { temporaryDir, type FixtureFiles } from "@/lib/git/testing/fixture-repo";
import type { SandboxJob } from "@/lib/ports/sandbox";
import { openSandbox } from "./open-sandbox";
import { hasSandbox } from "./testing/has-sandbox";

async function runnerFor(base: FixtureFiles, change: FixtureFiles) {
  const checkout = await checkoutOfChange(base, change);
  return async (command: string, { cacheKey = "one", signal = new AbortController().signal, ...job }: Options = {}) =>
    (await openSandbox({ cacheKey })).run({ checkout, at: "head", setup: null, command, ...job }, signal);
}
type Options = Partial<SandboxJob> & { cacheKey?: string; signal?: AbortSignal };

async function countingServer() {
  let requests = 0;
  const server = createServer((_, response) => response.end(`reply ${++requests}`)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  const fetch = `node -e 'http.get("http://127.0.0.1:${port}", (r) => r.pipe(process.stdout)).on("error", (e) => console.log(e.code))'`;
  return { fetch, host: `127.0.0.1:${port}`, requests: () => requests };
}

test("without bubblewrap there is no sandbox, and the message says how to get one", async () => {
  vi.resetModules();
  vi.stubEnv("PATH", temporaryDir());
  const fresh = await import("./open-sandbox");
  await expect(fresh.openSandbox({ cacheKey: "one" })).rejects.toMatchObject({
    code: "not_configured",
    message: expect.stringMatching(/apt-get install bubblewrap|needs Linux/),
  });
});

describe.runIf(hasSandbox)("the sandbox", () => {
  test("keeps the server's environment, files and loopback from a command, but not its tools", async () => {
    const home = temporaryDir();
    const tools = `${home}/.nvm/versions/node/v1/bin`;
    mkdirSync(tools, { recursive: true });
    writeFileSync(`${tools}/greet`, "#!/bin/sh\necho tool ran", { mode: 0o755 });
    for (const folder of [home, homeDir()]) writeFileSync(`${folder}/secret`, "private-file");
    vi.stubEnv("PATH", `${tools}:${process.env.PATH}`);
    vi.stubEnv("SERVER_ONLY", "private-variable");
    const server = await countingServer();
    const run = await runnerFor({ ".env": "private-credential" }, { link: { symlink: `${home}/secret` } });

    const { output } = await run(`greet; env; cat /proc/*/environ link .env ${home}/secret ${homeDir()}/secret
      for folder in / /usr /etc /dev /input ${tools}; do touch $folder/new && echo wrote $folder; done
      test -e ${import.meta.filename} && echo wrote nothing, but saw the project
      ${server.fetch}; echo done > /dev/stderr`);
    expect(output).toMatch(/^tool ran\n[^]*ECONNREFUSED\ndone\n$/);
    expect(output).not.toMatch(/private-|wrote/);
    expect(server.requests()).toBe(0);
    expect(readdirSync(tools)).toEqual(["greet"]);
  });

  test("lays files over the exact tree and collects a folder, following no symlink on the host", async () => {
    const outside = temporaryDir();
    writeFileSync(`${outside}/kept`, "kept");
    const run = await runnerFor(
      { ".gitattributes": "* text eol=crlf", "go.sh": { executable: "#!/bin/sh\necho go\n" }, gone: "x" },
      { a: { symlink: outside }, b: { symlink: outside }, out: { symlink: outside }, "é f": "head" },
    );
    const result = await run(
      `./go.sh; ls; cat a/kept; mkdir out/in; cp "é f" out/in; : > out/empty; ln -s ${outside}/kept out/link; sleep 600 & exit 3`,
      { files: { "go.sh": "#!/bin/sh\necho gone\n", "a/kept": "laid", "b/kept": null, gone: null }, collect: "out" },
    );
    expect(result).toMatchObject({ exitCode: 3, limit: null, output: "gone\na\nb\ngo.sh\nout\né f\nlaid" });
    expect(Object.fromEntries([...result.files].map(([name, bytes]) => [name, String(bytes)]))).toEqual({
      "in/é f": "head",
      empty: "",
    });
    expect([readdirSync(outside), readFileSync(`${outside}/kept`, "utf8")]).toEqual([["kept"], "kept"]);
    for (const job of [{ files: { "a/../../x": "" } }, { collect: "." }, { collect: "/tmp" }]) {
      await expect(run("true", job)).rejects.toThrow("not a path inside the repository");
    }
  });

  test("each limit ends a command, as does an abort, and nothing is left behind", async () => {
    const run = await runnerFor({ a: "a" }, { a: "b" });
    for (const [limit, variable, value, command] of [
      ["time", "SECONDS", "1", "sleep 600"],
      ["memory", "MEMORY_MB", "40", `node -e 'globalThis.held = Buffer.alloc(8e7, 1); setInterval(() => {}, 1e3)'`],
      ["processes", "PROCESSES", "30", "for i in $(seq 35); do sleep 600 & done; wait"],
      ["disk", "DISK_MB", "1", "head -c 1500000 /dev/zero > big"],
      ["output", "OUTPUT_MB", "1", "yes 'a line of output'"],
    ]) {
      vi.stubEnv(`CONTROL_CENTER_SANDBOX_${variable}`, value);
      expect(await run(command)).toMatchObject({ limit, exitCode: null });
      vi.unstubAllEnvs();
    }
    await expect(run("sleep 600", { signal: AbortSignal.timeout(500) })).rejects.toThrow(/timeout/);
    expect(readdirSync(`${homeDir()}/sandbox/runs`)).toEqual([]);
  });

  test("setup runs once per repository, on the base, with network and only the variables passed on", async () => {
    vi.stubEnv("CONTROL_CENTER_SANDBOX_SETUP_ENV", "MIRROR, UNSET");
    vi.stubEnv("MIRROR", "mirror-address");
    vi.stubEnv("SERVER_ONLY", "private");
    const server = await countingServer();
    vi.stubEnv("CONTROL_CENTER_SANDBOX_SETUP_HOSTS", server.host);
    const run = await runnerFor({ side: "base", "old/file": "x" }, { side: "head", "old/file": null });
    const setup = `mkdir deps; { ${server.fetch}; echo " $(cat side) $MIRROR$SERVER_ONLY"; } > deps/a; head -c 600000 /dev/zero > ~/b`;
    const command = "cat deps/a side; echo $MIRROR; ls . ~ | xargs; echo x | tee deps/a /input/*.tar > /dev/null 2>&1";

    const [head, base] = await Promise.all([run(command, { setup }), run(command, { setup, at: "base" })]);
    expect(head.output).toBe("reply 1 base mirror-address\nhead\n.: deps side /sandbox/home: b\n");
    expect(base.output).toContain("reply 1 base mirror-address\nbase\n");
    expect((await run(command, { setup })).output).toBe(head.output);

    vi.stubEnv("CONTROL_CENTER_SANDBOX_CACHE_MB", "1");
    expect((await run(command, { setup, cacheKey: "two" })).output).toContain("reply 2");
    await expect(run("true", { setup: "echo no $MIRROR; exit 7" })).rejects.toThrow(/code 7[^]*no \[REDACTED\]/);
    expect(readdirSync(`${homeDir()}/sandbox/cache`)).toHaveLength(1);
  });
});
