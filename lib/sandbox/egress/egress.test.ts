import { createServer, type RequestListener } from "node:http";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { env } from "@/lib/config/env";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { startPrivateNetwork } from "@/lib/network/testing/private-network";
import { openSandbox } from "@/lib/sandbox/open-sandbox";
import { hasSandbox } from "@/lib/sandbox/testing/has-sandbox";
import { serve } from "@/lib/sandbox/testing/registry";

/** The log of a setup that runs `lines` and then fails. In them, `get` prints an answer's body, or curl's exit code. */
async function logOf(lines: string[], files = {}) {
  const checkout = await checkoutOfChange({ a: "a", ...files }, { a: "b" });
  const setup = ['get() { curl -fsL "$@" || echo "curl $?"; }', ...lines, "exit 9"].join("\n");
  const sandbox = await openSandbox({ cacheKey: "egress" });
  const job = { checkout, at: "head", setup, command: "true" } as const;
  const { message } = await sandbox.run(job, new AbortController().signal).catch((error) => error);
  const all: string[] = message.split("\n").slice(1);
  const isOurs = (line: string) => line.startsWith("The ");
  return { printed: all.filter((line) => !isOurs(line)), reported: all.filter(isOurs) };
}

const refusal = (target: string) =>
  `The sandbox refused ${target}, which is on the server or its private network. To allow it, add ${target} to CONTROL_CENTER_SANDBOX_SETUP_HOSTS.`;

test("the hosts that setup may reach are read in any spelling, and a range or a wildcard is an error", () => {
  vi.stubEnv("CONTROL_CENTER_SANDBOX_SETUP_HOSTS", "NPM.Example.com., http://pypi.example.com/simple\r\n[::1]:4873,");
  expect(env("CONTROL_CENTER_SANDBOX_SETUP_HOSTS")).toEqual([
    { host: "npm.example.com", port: 443 },
    { host: "pypi.example.com", port: 80 },
    { host: "[::1]", port: 4873 },
  ]);
  for (const bad of ["10.0.0.0/8", "*.example.com", "example.com:port", "ftp://example.com"]) {
    vi.stubEnv("CONTROL_CENTER_SANDBOX_SETUP_HOSTS", bad);
    expect(() => env("CONTROL_CENTER_SANDBOX_SETUP_HOSTS")).toThrow("must list hosts");
  }
});

describe.runIf(hasSandbox)("setup", () => {
  test("reaches no server on loopback, whatever the repository names, and the log says how to allow it", async () => {
    const reached = vi.fn<RequestListener>((_, response) => response.end("private\n"));
    const port = await serve(reached);
    const abstract = `control-center-test-${port}`;
    const onAbstract = createServer(reached).listen(`\0${abstract}`);
    onTestFinished(() => void onAbstract.close());
    const connectAbstract = `net.connect("\\0${abstract}", process.exit).on("error", (error) => console.log(error.code))`;

    const { printed, reported } = await logOf(
      [
        `get --noproxy '*' http://127.0.0.1:${port}`,
        `node -e '${connectAbstract}'`,
        `get http://127.0.0.1:${port}`,
        `get http://localhost:${port}`,
        `get --proxytunnel http://localhost:${port}`,
        `get --request-target http://2130706433:${port}/ http://localhost:${port}`,
        `get 'http://[::ffff:127.0.0.1]:${port}'`,
        `get --request-target http://%zz@localhost:${port}/ http://localhost:${port}`,
        "ls /proc/1/fd/6 /proc/$PPID/fd/6 /proc/self/fd/6 2>/dev/null; echo $NODE_CHANNEL_FD.",
      ],
      { ".npmrc": `registry=http://127.0.0.1:${port}` },
    );
    expect(printed.join()).toMatch(/^curl 7,ECONNREFUSED(,curl (22|56)){6},\.$/);
    expect(reported).toEqual([
      ...["127.0.0.1", "localhost", "[::ffff:7f00:1]"].map((host) => refusal(`${host}:${port}`)),
      "The sandbox's proxy cannot read that address.",
    ]);
    expect(reached).not.toHaveBeenCalled();
  });

  test("reaches the ports that an admin names, and no other that they redirect to", async () => {
    const reached = vi.fn<RequestListener>((_, response) => response.end("private\n"));
    const other = await serve(reached);
    const registry: RequestListener = ({ url }, response) =>
      response.writeHead(url === "/moved" ? 302 : 200, { location: `http://localhost:${other}` }).end("package\n");
    const [listed, passed] = [await serve(registry), await serve(registry)];
    vi.stubEnv("CONTROL_CENTER_SANDBOX_SETUP_HOSTS", `localhost:${listed}`);
    vi.stubEnv("CONTROL_CENTER_SANDBOX_SETUP_ENV", "GOPROXY");
    vi.stubEnv("GOPROXY", `http://127.0.0.1:${passed},off`);

    const { printed, reported } = await logOf([
      ...[`http://localhost:${listed}`, `http://127.0.0.1:${passed}`].flatMap((url) =>
        ["", "--proxytunnel", "--noproxy '*'"].map((way) => `get ${way} ${url}`),
      ),
      `get http://localhost:${listed}/moved`,
    ]);
    expect(printed).toEqual([...Array(6).fill("package"), "curl 22"]);
    expect(reported).toEqual([refusal(`localhost:${other}`)]);
    expect(reached).not.toHaveBeenCalled();
  });

  test("goes through the server's proxy and trusts its authority, without seeing its password", async () => {
    const port = await serve((_, response) => response.end("package\n"));
    const network = await startPrivateNetwork({ "registry.invalid": `http://127.0.0.1:${port}` });
    onTestFinished(network.close);
    vi.stubEnv("https_proxy", network.proxyUrl);
    vi.stubEnv("NODE_EXTRA_CA_CERTS", network.authorityFile);

    const { printed, reported } = await logOf([
      "get https://registry.invalid",
      "get https://other.invalid",
      "env | grep -c worker",
    ]);
    expect(printed.join()).toMatch(/^package,curl \d+,0$/);
    expect(reported).toEqual(["The server's own proxy refused a connection (403)."]);
  });
});
