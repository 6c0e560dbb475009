import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/** Takes messages as a Slack webhook does, and answers with `status`. */
export async function startChatServer(status = 200) {
  const messages: string[] = [];
  const server = createServer(async (request, response) => {
    messages.push(((await json(request)) as { text: string }).text);
    response.writeHead(status, { connection: "close" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/services/secret-path`;
  return { url, messages, close: async () => void (await once(server.close(), "close")) };
}
