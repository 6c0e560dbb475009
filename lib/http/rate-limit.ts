import type { IncomingMessage, RequestListener } from "node:http";
import { BlockList, isIP, isIPv6 } from "node:net";
import { perMinute } from "./per-minute";

const nearby = new BlockList();
nearby.addSubnet("127.0.0.0", 8);
nearby.addSubnet("10.0.0.0", 8);
nearby.addSubnet("172.16.0.0", 12);
nearby.addSubnet("192.168.0.0", 16);
nearby.addSubnet("fc00::", 7, "ipv6");
nearby.addAddress("::1", "ipv6");

/**
 * The sender's address. A reverse proxy appends the address that it saw, and only a peer on a private network is
 * trusted as a proxy.
 */
function senderOf({ socket, headers }: IncomingMessage): string {
  const peer = socket.remoteAddress ?? "";
  const forwarded = String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
  return isIP(forwarded) && nearby.check(peer, isIPv6(peer) ? "ipv6" : "ipv4") ? forwarded : peer;
}

/**
 * Answers 429 to a sender who is past the limit. Scripts, styles and fonts do not count. `serve` finds the sender, and
 * nothing that they made up, in `X-Forwarded-For`.
 */
export function rateLimited(limit: number, serve: RequestListener): RequestListener {
  const requests = perMinute(limit);
  return async (request, response) => {
    const sender = senderOf(request);
    request.headers["x-forwarded-for"] = sender;
    const isStatic = URL.parse(request.url ?? "", "http://localhost")?.pathname.startsWith("/_next/static/");
    const wait = isStatic ? 0 : await requests.take(sender);
    if (wait === 0) return serve(request, response);
    response.writeHead(429, { "Retry-After": wait, "Content-Type": "text/plain", Connection: "close" });
    response.end(`An address may send ${limit} requests a minute. Try again in ${wait} s.`);
  };
}
