import { channel } from "node:diagnostics_channel";
import http from "node:http";
import https from "node:https";
import type { Socket } from "node:net";
import { text } from "node:stream/consumers";

/** Told just before a request's first byte leaves, as `fetch` tells `undici:client:sendHeaders`. */
export const MODEL_SEND_CHANNEL = "control-center:model:send";

function announceSend(socket: Socket): void {
  const announce = (): void => channel(MODEL_SEND_CHANNEL).publish(null);
  if (socket.connecting) socket.once("connect", announce);
  else announce();
}

/**
 * The part of `fetch` that the openai client needs. Node's own gives up after five minutes without a byte, which a
 * local model can take. This one has no limit but its signal, and follows no redirect, so a key goes to one host only.
 * It resolves once the whole body is in, so a connection cut halfway fails like any other.
 */
export async function patientFetch(input: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const url = new URL(String(input));
  const options = {
    method: init.method,
    headers: Object.fromEntries(new Headers(init.headers)),
    signal: init.signal ?? undefined,
  };
  const incoming = await new Promise<http.IncomingMessage>((resolve, reject) => {
    (url.protocol === "https:" ? https : http)
      .request(url, options, resolve)
      .on("socket", announceSend)
      .on("error", reject)
      .end(init.body);
  });
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new Response((await text(incoming)) || null, { status: incoming.statusCode, headers });
}
