import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { afterAll, beforeAll, expect, it } from "vitest";
import { z } from "zod";
import { readBranchTip } from "@/lib/git/remote";
import { createGitHub } from "@/lib/github/create-github";
import { createTransport } from "@/lib/github/transport";
import { mask } from "./mask";
import { noise } from "./testing/fake-secrets";

const token = `${noise(20)}+${noise(21)}`;
const login = btoa(`x-access-token:${token}`);

it.each([token, token.slice(0, 15), token.slice(-15), encodeURIComponent(token), login])(
  "masks the form %#",
  (form) => {
    expect(mask(`Bad "${form}".`, token, "[token]")).toBe('Bad "[token]".');
  },
);

/** Quotes the request's credentials back, with the status that its path asks for. */
const server = createServer(({ url = "", headers }, response) => {
  const message = `${"Sorry. ".repeat(url.includes("long") ? 68 : 0)}Refused ${headers.authorization}`;
  if (url.includes("info/refs")) return void response.writeHead(400, { "content-type": "text/plain" }).end(message);
  const status = Number(/^\/(\d+)/.exec(url)?.[1] ?? 200);
  response
    .writeHead(status, { "content-type": "application/json" })
    .end(JSON.stringify({ message, errors: [{ message }] }));
});
let apiUrl: string;
beforeAll(async () => {
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  apiUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});
afterAll(() => void server.close());

const config = () => ({ apiUrl, credentials: { kind: "token" as const, token } });

it.each(["/401", "/403", "/422", "/422/long"])("GitHub's answer to %s does not repeat the token", async (url) => {
  const call = { action: "read", url, schema: z.unknown() };
  await expect(createTransport(config()).write(call, token)).rejects.toThrow("Refused Bearer [token]");
});

it("nor does a refusal inside GraphQL's 200", async () => {
  const threads = createGitHub(config()).listThreads({ owner: "acme", name: "shop", number: 1 });
  await expect(threads).rejects.toThrow("Refused Bearer [token].");
});

it("nor does git", async () => {
  const remote = { url: `${apiUrl}/shop.git`, authHeader: `Authorization: Basic ${login}` };
  await expect(readBranchTip({ store: { cwd: tmpdir() }, remote }, "main")).rejects.toThrow("Refused Basic [token]");
});
