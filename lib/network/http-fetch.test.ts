import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { fetchWhole, httpFetch } from "./http-fetch";

async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("a response streams, and cancelling it ends the connection", async () => {
  let closed: Promise<unknown> | undefined;
  const url = await serve((_request, response) => {
    closed = once(response, "close");
    response.write("first");
  });
  const reader = (await httpFetch(url)).body!.getReader();
  expect(Buffer.from((await reader.read()).value!).toString()).toBe("first");
  await reader.cancel();
  await closed;
});

test("a signal ends a body that is under way, with its reason", async () => {
  const url = await serve((_request, response) => response.write("first"));
  const stop = new AbortController();
  const response = await httpFetch(url, { signal: stop.signal });
  stop.abort(new Error("Enough"));
  await expect(response.text()).rejects.toThrow("Enough");
});

test("a body that breaks off fails the whole request", async () => {
  const url = await serve((_request, response) => response.write("half", () => response.destroy()));
  await expect(fetchWhole(url)).rejects.toMatchObject({ code: "UND_ERR_SOCKET" });
});

test("a redirect is handed back, and gzip is unpacked", async () => {
  const url = await serve((_request, response) =>
    response.writeHead(307, { location: "/next", "content-encoding": "gzip" }).end(gzipSync("Moved")),
  );
  const response = await fetchWhole(url);
  expect([response.status, response.headers.get("location"), await response.text()]).toEqual([307, "/next", "Moved"]);
});
