import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { drainable } from "./drain";
import { rateLimited } from "./rate-limit";
import { textUpTo } from "./text-up-to";

async function listen(listener?: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test("a sender past the limit is told how long to wait, and others and static files are served", async () => {
  const { url } = await listen(rateLimited(2, ({ headers }, response) => response.end(headers["x-forwarded-for"])));
  const get = (path: string, forwardedFor: string) =>
    fetch(url + path, { headers: { "X-Forwarded-For": forwardedFor } });
  expect((await get("/", "192.0.2.1")).status).toBe(200);
  expect((await get("/", "192.0.2.1")).status).toBe(200);

  const refused = await get("/", "192.0.2.9, 192.0.2.1");
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await get("/_next/static/a.js", "192.0.2.1")).status).toBe(200);
  expect(await (await get("/", "192.0.2.9, 192.0.2.2")).text()).toBe("192.0.2.2");
});

test("draining finishes a request under way, takes no new one, and does not wait for live updates", async () => {
  const { server, url } = await listen();
  const drain = drainable(server);
  async function begin(path: string) {
    const answer = fetch(url + path);
    const response: ServerResponse = (await once(server, "request"))[1];
    response.write("begun");
    return { response, answer: await answer };
  }
  const feed = await begin("/api/w/main/events");
  const slow = await begin("/slow");

  const drained = drain();
  await expect(fetch(url)).rejects.toThrow();
  slow.response.end(" and done");
  await drained;
  expect(await slow.answer.text()).toBe("begun and done");
  await expect(feed.answer.text()).rejects.toThrow();
});

test("a body is read up to the limit, and an endless one is given up", async () => {
  const post = (body: BodyInit) => new Request("http://localhost", { method: "POST", body, duplex: "half" } as object);
  expect(await textUpTo(4, post("éé"))).toBe("éé");
  expect(await textUpTo(3, post("éé"))).toBeNull();
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(100)) });
  expect(await textUpTo(1000, post(endless))).toBeNull();
  const cut = new ReadableStream({ pull: (stream) => stream.error(new Error("aborted")) });
  await expect(textUpTo(1000, post(cut))).rejects.toMatchObject({ code: "invalid" });
});
