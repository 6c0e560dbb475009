import type { IncomingMessage, RequestListener } from "node:http";
import { BlockList, isIP, isIPv6 } from "node:net";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";

const nearby = new BlockList();
nearby.addSubnet("127.0.0.0", 8);
nearby.addSubnet("10.0.0.0", 8);
nearby.addSubnet("172.16.0.0", 12);
nearby.addSubnet("192.168.0.0", 16);
nearby.addSubnet("fc00::", 7, "ipv6");
nearby.addAddress("::1", "ipv6");

/** A reverse proxy appends the address that it saw. Only a peer on a private network is taken for one. */
function senderOf({ socket, headers }: IncomingMessage): string {
  const peer = socket.remoteAddress ?? "";
  const forwarded = String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
  return isIP(forwarded) && nearby.check(peer, isIPv6(peer) ? "ipv6" : "ipv4") ? forwarded : peer;
}

/** Answers 429 to a sender who is past the limit. Scripts, styles and fonts do not count. */
export function rateLimited(perMinute: number, serve: RequestListener): RequestListener {
  const limiter = new RateLimiterMemory({ points: perMinute, duration: 60 });
  return (request, response) => {
    const path = URL.parse(request.url ?? "", "http://localhost")?.pathname;
    if (path?.startsWith("/_next/static/")) return serve(request, response);
    limiter.consume(senderOf(request)).then(
      () => serve(request, response),
      ({ msBeforeNext }: RateLimiterRes) => {
        const wait = Math.max(1, Math.ceil(msBeforeNext / 1000));
        response.writeHead(429, { "Retry-After": wait, "Content-Type": "text/plain", Connection: "close" });
        response.end(`An address may send ${perMinute} requests a minute. Try again in ${wait} s.`);
      },
    );
  };
}
