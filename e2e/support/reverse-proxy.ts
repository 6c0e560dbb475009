import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";

/** What a proxy does to `Host`: keeps it, moves it to `X-Forwarded-Host`, or loses it, as nginx does by default. */
export const HOST_HANDLINGS = ["kept", "forwarded", "lost"] as const;

/** A streaming HTTP proxy on a port of its own, in front of `port`. */
export async function startReverseProxy(port: number) {
  const settings = { host: "forwarded" as (typeof HOST_HANDLINGS)[number] };
  const server = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers };
    if (settings.host === "forwarded") {
      Object.assign(headers, {
        "x-forwarded-host": headers.host,
        "x-forwarded-proto": "http",
        "x-forwarded-for": incoming.socket.remoteAddress,
      });
    }
    if (settings.host !== "kept") headers.host = `127.0.0.1:${port}`;
    const upstream = request({
      host: "127.0.0.1",
      port,
      path: incoming.url,
      method: incoming.method,
      headers,
      agent: false,
    });
    upstream.on("response", (answer) =>
      pipeline(answer, outgoing.writeHead(answer.statusCode!, answer.headers), () => {}),
    );
    upstream.on("error", () => outgoing.destroy());
    incoming.pipe(upstream);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}`,
    settings,
    async close() {
      server.close().closeAllConnections();
    },
  };
}
