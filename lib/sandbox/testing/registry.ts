import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { onTestFinished } from "vitest";
import { temporaryDir } from "@/lib/git/testing/fixture-repo";

type Files = Record<string, string>;

/** On loopback, until the test ends. Returns the port. */
export async function serve(answer: RequestListener) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

const WHEEL = "double-1.0-py3-none-any.whl";
const GO_MOD = "module example.com/double\n";
const GO_MODULE = {
  "example.com/double@v1.0.0/double.go": "package double\n\nfunc Of(n int) int { return 2 * n }\n",
  "example.com/double@v1.0.0/go.mod": GO_MOD,
};

export const GO_SUM = `example.com/double v1.0.0 ${goHash(GO_MODULE)}
example.com/double v1.0.0/go.mod ${goHash({ "go.mod": GO_MOD })}
`;

/** A Python index at /simple and a Go proxy at /go, each with one package that doubles a number. Returns its URL. */
export async function startRegistry() {
  const pages: Record<string, string | Buffer> = {
    "/simple/double/": `<!DOCTYPE html><a href="/${WHEEL}">${WHEEL}</a>`,
    [`/${WHEEL}`]: zip({
      "double.py": "def of(n): return 2 * n\n",
      "double-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: double\nVersion: 1.0\n",
      "double-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
      "double-1.0.dist-info/RECORD": "",
    }),
    "/go/example.com/double/@v/v1.0.0.info": '{"Version":"v1.0.0"}',
    "/go/example.com/double/@v/v1.0.0.mod": GO_MOD,
    "/go/example.com/double/@v/v1.0.0.zip": zip(GO_MODULE),
  };
  const port = await serve(({ url = "" }, response) =>
    response.writeHead(url in pages ? 200 : 404, { "content-type": "text/html" }).end(pages[url]),
  );
  return `http://127.0.0.1:${port}`;
}

function zip(files: Files) {
  const cwd = temporaryDir();
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(path.dirname(`${cwd}/${file}`), { recursive: true });
    writeFileSync(`${cwd}/${file}`, text);
  }
  const script =
    "import sys, zipfile\nwith zipfile.ZipFile(sys.stdout.buffer, 'w') as z: [z.write(f) for f in sys.argv[1:]]";
  return execFileSync("python3", ["-c", script, ...Object.keys(files)], { cwd });
}

/** Of files in the order of their names. */
function goHash(files: Files) {
  const sha = (text: string, encoding: "hex" | "base64") => createHash("sha256").update(text).digest(encoding);
  const lines = Object.entries(files).map(([file, text]) => `${sha(text, "hex")}  ${file}\n`);
  return `h1:${sha(lines.join(""), "base64")}`;
}
