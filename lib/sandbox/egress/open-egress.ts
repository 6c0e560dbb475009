/*
 * How `setup` reaches a registry with no network but a loopback of its own. Before any of the repository's code runs, a
 * program of ours listens on that loopback, hands the listening sockets to this process, and ends. This process then
 * accepts what the sandbox sends there, and makes each connection to the outside itself.
 */
import type { ChildProcess } from "node:child_process";
import { connect, Server, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { env } from "@/lib/config/env";
import { formatEndpoint, parseEndpoint, socketHost, type Endpoint } from "@/lib/network/endpoint";
import { bypassesProxy, proxyFor } from "@/lib/network/proxy";
import { shareCertificates } from "./certificates";
import { filteringProxy } from "./filtering-proxy";

/** Above the ports that Linux gives out, so that no registry is likely to have it. */
const PROXY: Endpoint = { host: "127.0.0.1", port: 61_080 };
const MAX_CONNECTIONS = 512;
const MAX_REPORTS = 20;

/** A tool prefers its own variable to the common ones. */
const TOOL_PROXY = /^(all|pip|(npm_config|yarn)(_https?)?)_proxy$/i;
const NO_PROXY = /^(npm_config_|yarn_)?no_?proxy$/i;
const PROXY_VARIABLES = [
  "HTTP_PROXY",
  "HTTPS_PROXY",
  "http_proxy",
  "https_proxy",
  "YARN_HTTP_PROXY",
  "YARN_HTTPS_PROXY",
];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Takes the addresses, the proxy's first. Another may be taken or privileged, and is then reached by the proxy alone. */
const HAND_OVER = `
(async () => {
  for (const [index, address] of JSON.parse(process.argv[1]).entries()) {
    const server = net.createServer().listen(address);
    await events.once(server, "listening").then(
      () => new Promise((sent) => process.send(index, server, sent)),
      (error) => assert(index > 0, error),
    );
  }
  process.exit();
})()`;

export interface Egress {
  /** They lead each tool to the proxy and the certificates, and win over those that the admin passes on. */
  variables: Record<string, string>;
  /** The program and arguments to run inside first, with Node's channel to this process. */
  handOver: string[];
  /** Serves the sandbox until it ends. `report` gets lines for its log. */
  serve(sandbox: ChildProcess, report: (line: string) => void): void;
}

/** `passed` holds the variables that the admin passes on to `setup`. */
export async function openEgress(input: string, passed: Record<string, string>): Promise<Egress> {
  const urls = Object.values(passed).flatMap((value) => value.match(/https?:\/\/[^\s,|"']+/gi) ?? []);
  const named = [...env("CONTROL_CENTER_SANDBOX_SETUP_HOSTS"), ...urls.flatMap((url) => parseEndpoint(url) ?? [])];
  // Go uses no proxy for loopback, so a registry there gets its own port inside.
  const ports = [PROXY, ...named.filter(({ host }) => LOOPBACK.test(host))];
  const addresses = ports.map((port) => ({ ...port, host: socketHost(port).replace("localhost", "127.0.0.1") }));

  const toolProxies = Object.keys(passed).filter((name) => TOOL_PROXY.test(name));
  const toolProxy = toolProxies.map((name) => URL.parse(passed[name] ?? "")).find((url) => url?.host) ?? null;
  const upstreamFor = (target: URL): URL | null => proxyFor(target)?.url ?? (bypassesProxy(target) ? null : toolProxy);

  return {
    variables: {
      ...(await shareCertificates(input)),
      ...Object.fromEntries([
        ...[...PROXY_VARIABLES, ...toolProxies].map((name) => [name, `http://${formatEndpoint(PROXY)}`]),
        ...Object.keys(passed).flatMap((name) => (NO_PROXY.test(name) ? [[name, ""]] : [])),
      ]),
      // For Corepack, and whatever else uses Node's own fetch.
      NODE_USE_ENV_PROXY: "1",
    },
    handOver: [process.execPath, "-e", HAND_OVER, JSON.stringify(addresses)],
    serve(sandbox, report) {
      const reported = new Set<string>();
      const reportOnce = (line: string): void => {
        if (!reported.has(line) && reported.size < MAX_REPORTS && reported.add(line)) report(line);
      };
      const proxy = filteringProxy({ named, upstreamFor }, reportOnce);
      const servers: Server[] = [];
      sandbox.on("message", (index, server) => {
        const endpoint = ports[Number(index)];
        if (!endpoint || !(server instanceof Server)) return;
        servers.push(server);
        server.maxConnections = MAX_CONNECTIONS;
        server.on("error", (error) => reportOnce(`The sandbox's proxy failed: ${error.message}`));
        server.on("connection", endpoint === PROXY ? proxy.serve : (socket) => forward(socket, endpoint));
      });
      sandbox.once("close", () => {
        for (const server of servers) server.close();
        proxy.close();
      });
    },
  };
}

function forward(inside: Socket, endpoint: Endpoint): void {
  const outside = connect(endpoint.port, socketHost(endpoint));
  inside.once("close", () => outside.destroy());
  // A failure closes both ends, which is how the client learns of it.
  pipeline(inside, outside, inside, () => {});
}
