import type { lookup as dnsLookup, LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { Agent } from "node:http";
import type { LookupFunction, Socket } from "node:net";
import { networkInterfaces } from "node:os";
import { RequestError, Server, type PrepareRequestFunctionOpts, type PrepareRequestFunctionResult } from "proxy-chain";
import { messageOf } from "@/lib/app-error";
import { formatEndpoint, parseEndpoint, socketHost, type Endpoint } from "@/lib/network/endpoint";
import { isPrivateAddress } from "@/lib/network/private-address";

export interface ProxyRules {
  /** Reachable even if they are private. */
  named: Endpoint[];
  /** The proxy to go on through, if any. */
  upstreamFor(target: URL): URL | null;
}

export interface FilteringProxy {
  serve(socket: Socket): void;
  close(): void;
}

/** An HTTP proxy that connects only to public and named addresses. It listens nowhere: hand it each connection. */
export function filteringProxy({ named, upstreamFor }: ProxyRules, report: (line: string) => void): FilteringProxy {
  const allowed = new Set(named.map(formatEndpoint));
  const resolved = new Map<string, LookupAddress[]>();
  const httpAgent = new Agent({ keepAlive: true });

  async function resolve(endpoint: Endpoint): Promise<LookupAddress[]> {
    const addresses =
      resolved.get(endpoint.host) ?? (await lookup(socketHost(endpoint), { all: true }).catch(() => []));
    if (addresses.length > 0) resolved.set(endpoint.host, addresses);
    return addresses;
  }

  async function route({
    request,
    hostname,
    port,
    isHttp,
  }: PrepareRequestFunctionOpts): Promise<PrepareRequestFunctionResult> {
    const endpoint = parseEndpoint(`${hostname}:${port}`);
    if (!endpoint || !isPlainTarget(request.url ?? "", isHttp))
      throw new RequestError("The sandbox's proxy cannot read that address.", 400);

    const target = formatEndpoint(endpoint);
    const addresses = await resolve(endpoint);
    const own = Object.values(networkInterfaces()).flatMap((entries) => entries ?? []);
    if (!allowed.has(target) && addresses.some(({ address }) => isPrivateAddress(address, own))) {
      throw new RequestError(
        `The sandbox refused ${target}, which is on the server or its private network. To allow it, add ${target} to CONTROL_CENTER_SANDBOX_SETUP_HOSTS.`,
        403,
      );
    }
    if (request.socket.destroyed) throw new RequestError(`The request to ${target} was given up.`, 400);

    // Behind a proxy, public names often resolve only there.
    const upstream = upstreamFor(new URL(`${isHttp ? "http" : "https"}://${target}`));
    if (upstream) return { upstreamProxyUrl: upstream.href, httpAgent };
    const [first, ...others] = addresses;
    if (!first) throw new RequestError(`The server found no address for ${endpoint.host}.`, 502);
    return { dnsLookup: answerWith(first, ...others) as typeof dnsLookup, httpAgent };
  }

  const proxy = new Server({
    prepareRequestFunction: (asked) =>
      route(asked).catch((error: unknown) => {
        report(messageOf(error));
        throw error;
      }),
  });
  proxy.on("tunnelConnectFailed", ({ response }: { response: { statusCode: number } }) =>
    report(`The server's own proxy refused a connection (${response.statusCode}).`),
  );
  return {
    serve: (socket) => void proxy.server.emit("connection", socket),
    close() {
      proxy.closeConnections();
      httpAgent.destroy();
    },
  };
}

/** Node throws at an odd character or a malformed login, and the library would let that end this process. */
function isPlainTarget(target: string, isHttp: boolean): boolean {
  const url = URL.parse(isHttp ? target : `https://${target}`);
  return url !== null && !url.username && !url.password && /^[!-~]+$/.test(target);
}

/** A second look-up could give another answer than the one that was checked. */
function answerWith(first: LookupAddress, ...others: LookupAddress[]): LookupFunction {
  return (_host, { all }, answer) =>
    process.nextTick(() => (all ? answer(null, [first, ...others]) : answer(null, first.address, first.family)));
}
