// A file of its own: in the bundles, a dynamic import of a CommonJS package has no named exports.
import { Agent, ProxyAgent, type Dispatcher } from "undici";
import type { Proxy } from "./proxy";

/** By the proxy's address. Each keeps its connections open for the next request. */
const dispatchers = new Map<string | undefined, Dispatcher>();

export function dispatcherFor(proxy: Proxy | null): Dispatcher {
  let dispatcher = dispatchers.get(proxy?.url.href);
  dispatcher ??= proxy
    ? new ProxyAgent({
        uri: proxy.url.origin,
        token: proxy.login ? `Basic ${Buffer.from(proxy.login).toString("base64")}` : undefined,
        // Most proxies open a tunnel to port 443 only, so plain HTTP goes without one.
        proxyTunnel: false,
      })
    : new Agent();
  dispatchers.set(proxy?.url.href, dispatcher);
  return dispatcher;
}
