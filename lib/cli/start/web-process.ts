import { subscribe } from "node:diagnostics_channel";
import { Server, type IncomingMessage, type RequestListener } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { publicUrl } from "@/lib/config/addresses";
import { env } from "@/lib/config/env";
import { drainable } from "@/lib/http/drain";
import { rateLimited } from "@/lib/http/rate-limit";
import { startHeartbeat } from "@/lib/worker/heartbeat";

/** Less than the supervisor waits before it kills. */
const DRAIN_MS = 4000;

// Without this, the server would outlive a killed supervisor and keep the port from the next one.
process.on("disconnect", () => process.exit(1));

// Next refuses an action whose Origin is not the request's host, which proxies rewrite or pass on without its port. Its
// list of further origins is fixed by the build, before the public address is known.
const { origin, host } = new URL(publicUrl());
subscribe("http.server.request.start", (message) => {
  const { headers } = (message as { request: IncomingMessage }).request;
  if (headers.origin === origin) headers["x-forwarded-host"] = host;
});

// Next's standalone build makes its own server and hands it to no one.
const perMinute = env("CONTROL_CENTER_REQUESTS_PER_MINUTE");
subscribe("tracing:net.server.listen:asyncStart", (message) => {
  const { server, options } = message as { server: unknown; options: { port?: number } };
  if (!(server instanceof Server) || options.port !== env("PORT")) return;
  const [next] = server.listeners("request") as [RequestListener];
  server.off("request", next).on("request", rateLimited(perMinute, next));

  const drain = drainable(server);
  for (const signal of ["SIGINT", "SIGTERM"])
    process.on(signal, () => void Promise.race([drain(), sleep(DRAIN_MS)]).then(() => process.exit(0)));
});

await import(pathToFileURL(String(process.argv[2])).href);
startHeartbeat();
