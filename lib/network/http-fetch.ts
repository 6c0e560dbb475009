import type { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { untrustedCertificate } from "./network-error";
import { proxyFor, proxyRefused, proxyUnreachable, type Proxy } from "./proxy";

const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_UNTRUSTED|CERT_SIGNATURE/;
const NO_BODY = new Set([204, 205, 304]);

/**
 * The `fetch` for every request that leaves this process. It goes through the proxy that the environment names, and
 * streams the response. Unlike Node's own it has no time limit but its signal, since a local model can be silent for
 * over five minutes, and it follows no redirect, so a key goes to one host only.
 * Throws a `NetworkError`, the signal's reason, or the socket's error with its `code`.
 */
export async function httpFetch(input: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const request = new Request(input, { ...init, signal: null });
  const url = new URL(request.url);
  const proxy = proxyFor(url);
  // Loaded here, so that a command which sends nothing does not wait for undici.
  const { dispatcherFor } = await import("./dispatchers");
  // Not undici's `fetch`, which refuses the ports that browsers do, and a local model may listen on one.
  const answer = await dispatcherFor(proxy)
    .request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: request.method,
      headers: {
        accept: "*/*",
        "accept-encoding": "gzip",
        "user-agent": "control-center",
        ...Object.fromEntries(request.headers),
      },
      body: request.body && Buffer.from(await request.arrayBuffer()),
      signal: init.signal ?? (input instanceof Request ? input.signal : null),
      headersTimeout: 0,
      bodyTimeout: 0,
    })
    .catch((error: NodeJS.ErrnoException) => {
      throw explain(error, url, proxy);
    });
  return toResponse(answer);
}

/** Resolves once the whole body is in, so a connection that is cut halfway fails like any other. */
export async function fetchWhole(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await httpFetch(input, init);
  return new Response(response.body && (await response.arrayBuffer()), response);
}

function explain(error: NodeJS.ErrnoException, url: URL, proxy: Proxy | null): Error {
  const { code = "", syscall, message } = error instanceof AggregateError ? error.errors[0] : error;
  if (UNTRUSTED.test(code)) return untrustedCertificate(url, code);
  if (!proxy) return error;
  // undici gives the proxy's status in no other form.
  const status = /^Proxy .*\((\d{3})\)/.exec(message)?.[1];
  if (status) return proxyRefused(proxy, url, Number(status));
  const neverConnected = /^(connect|getaddrinfo)$/.test(syscall) || /^UND_ERR_(CONNECT_TIMEOUT|PRX_)/.test(code);
  return neverConnected ? proxyUnreachable(proxy, code) : error;
}

function toResponse({ statusCode: status, headers: received, body }: Dispatcher.ResponseData): Response {
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(received)) {
    for (const value of [values].flat()) headers.append(name, value);
  }
  // Whoever reads the body gets its error. One that is left unread must not end the process.
  body.on("error", () => {});
  if (NO_BODY.has(status)) {
    body.resume();
    return new Response(null, { status, headers });
  }
  const bytes = toWebStream(body);
  const isZipped = headers.get("content-encoding") === "gzip";
  return new Response(isZipped ? bytes.pipeThrough(new DecompressionStream("gzip")) : bytes, { status, headers });
}

/** `Readable.toWeb` can throw an uncaught error when its stream is cancelled while data arrives. */
function toWebStream(body: Readable): ReadableStream<Uint8Array<ArrayBuffer>> {
  const chunks = body[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void body.destroy(),
  });
}
