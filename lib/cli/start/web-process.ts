import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { pathToFileURL } from "node:url";
import { publicUrl } from "@/lib/config/addresses";

// Without this, the server would outlive a killed supervisor and keep the port from the next one.
process.on("disconnect", () => process.exit(1));

// Next refuses an action whose Origin is not the request's host, which proxies rewrite or pass on without its port. Its
// list of further origins is fixed by the build, before the public address is known.
const { origin, host } = new URL(publicUrl());
subscribe("http.server.request.start", (message) => {
  const { headers } = (message as { request: IncomingMessage }).request;
  if (headers.origin === origin) headers["x-forwarded-host"] = host;
});

await import(pathToFileURL(String(process.argv[2])).href);
