import type { IncomingHttpHeaders } from "node:http";
import { json } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { serve } from "./connect";

const PATHS = {
  bedrock: /^\/model\/([^/]+)\/invoke-with-response-stream$/,
  vertex: /^\/projects\/[^/]+\/locations\/[^/]+\/publishers\/anthropic\/models\/([^/]+):streamRawPredict$/,
};

/** Bedrock's or Vertex's front, before the scripted model at `modelUrl`. */
export async function cloudBefore(cloud: keyof typeof PATHS, modelUrl: string) {
  const received: { path: string; headers: IncomingHttpHeaders }[] = [];
  const url = await serve(async (request, response) => {
    const path = request.url!;
    received.push({ path, headers: request.headers });
    const { anthropic_version: version, ...body } = (await json(request)) as Record<string, unknown>;
    const model = PATHS[cloud].exec(path)?.[1];
    if (!model || !version || "model" in body || "stream" in body !== (cloud === "vertex")) {
      return void response.writeHead(400).end(JSON.stringify({ message: "Malformed input request" }));
    }
    const answer = await fetch(`${modelUrl}/messages`, {
      method: "POST",
      body: JSON.stringify({ ...body, model: decodeURIComponent(model), stream: true }),
    });
    const text = await answer.text();
    if (cloud === "vertex" || !answer.ok) {
      return void response.writeHead(answer.status, { "content-type": answer.headers.get("content-type")! }).end(text);
    }
    const frames = [...text.matchAll(/^data: (.*)$/gm)].map(([, event]) => frameOf(event!));
    response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" }).end(Buffer.concat(frames));
  });
  return { baseUrl: new URL(url).origin, received };
}

/** One message of AWS's binary event stream. An error event becomes an exception, named by its type. */
function frameOf(event: string) {
  const { error } = JSON.parse(event);
  const fields = error
    ? { ":message-type": "exception", ":exception-type": error.type }
    : { ":message-type": "event", ":event-type": "chunk" };
  const STRING = 7;
  const headers = Buffer.concat(
    Object.entries(fields).map(([name, value]) =>
      Buffer.from([name.length, ...Buffer.from(name), STRING, 0, value.length, ...Buffer.from(value)]),
    ),
  );
  const payload = Buffer.from(JSON.stringify(error ?? { bytes: Buffer.from(event).toString("base64") }));
  const prelude = withChecksum(uint32(16 + headers.length + payload.length), uint32(headers.length));
  return withChecksum(prelude, headers, payload);
}

function withChecksum(...parts: Buffer[]) {
  return Buffer.concat([...parts, uint32(crc32(Buffer.concat(parts)))]);
}

function uint32(value: number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
