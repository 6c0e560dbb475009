import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer, request, type IncomingMessage } from "node:http";
import { connect, type AddressInfo, type Socket } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { promisify } from "node:util";

export const PROXY_PASSWORD = "p@ss/word";

/**
 * A company's network: a proxy that wants a password, and behind it servers with certificates of a private authority.
 * `hosts` maps `.invalid` names, which nothing else can reach, to plain servers on loopback. All else is refused.
 */
export async function startPrivateNetwork(hosts: Record<string, string>) {
  const folder = await mkdtemp(path.join(tmpdir(), "private-network-"));
  const identity = await makeCertificates(folder, Object.keys(hosts));
  const portOf = (host: string) => Number(new URL(hosts[host]).port);
  const sockets = new Set<Socket>();
  /** Such as `CONNECT github.invalid:443 200`. */
  const seen: { line: string; agent: string }[] = [];

  function join(one: Socket, other: Socket) {
    for (const [from, to] of [
      [one, other],
      [other, one],
    ]) {
      sockets.add(from);
      from.on("error", () => to.destroy()).pipe(to);
    }
  }

  function judge({ method, url, headers }: IncomingMessage, host: string) {
    const login = `Basic ${Buffer.from(`worker:${PROXY_PASSWORD}`).toString("base64")}`;
    const status = headers["proxy-authorization"] !== login ? 407 : Object.hasOwn(hosts, host) ? 200 : 403;
    seen.push({ line: `${method} ${url} ${status}`, agent: headers["user-agent"] ?? "" });
    return status;
  }

  const secure = createTlsServer(identity, (socket) =>
    join(socket, connect(portOf(String(socket.servername)), "127.0.0.1")),
  );
  const proxy = createServer((incoming, outgoing) => {
    const { hostname, pathname } = new URL(String(incoming.url));
    const status = judge(incoming, hostname);
    if (status !== 200) return void outgoing.writeHead(status, { "proxy-authenticate": "Basic" }).end("Refused");
    const { method, headers } = incoming;
    const target = { host: "127.0.0.1", port: portOf(hostname), path: pathname, method, headers };
    incoming.pipe(request(target, (answer) => answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers))));
  }).on("connect", (incoming, socket: Socket) => {
    const status = judge(incoming, String(incoming.url).replace(/:443$/, ""));
    socket.on("error", () => {});
    if (status !== 200) {
      const headers = 'Proxy-Authenticate: Basic realm="proxy"\r\nConnection: close\r\nContent-Length: 0';
      return void socket.resume().end(`HTTP/1.1 ${status} Refused\r\n${headers}\r\n\r\n`);
    }
    socket.write("HTTP/1.1 200 Connected\r\n\r\n");
    join(socket, connect((secure.address() as AddressInfo).port, "127.0.0.1"));
  });
  await Promise.all([secure, proxy].map((server) => once(server.listen(0, "127.0.0.1"), "listening")));
  const proxyHost = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;

  return {
    proxyHost,
    proxyUrl: `http://worker:${encodeURIComponent(PROXY_PASSWORD)}@${proxyHost}`,
    authorityFile: path.join(folder, "authority.pem"),
    seen,
    async close() {
      for (const socket of sockets) socket.destroy();
      proxy.closeAllConnections();
      for (const server of [secure, proxy]) server.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

async function makeCertificates(cwd: string, names: string[]) {
  const openssl = (args: string) => promisify(execFile)("openssl", args.split(" "), { cwd });
  const newKey = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes";
  await writeFile(path.join(cwd, "names"), `subjectAltName=${names.map((name) => `DNS:${name}`).join(",")}`);
  await openssl(`req -x509 ${newKey} -subj /CN=${path.basename(cwd)} -keyout authority.key -out authority.pem`);
  await openssl(`req ${newKey} -subj /CN=server -keyout server.key -out server.csr`);
  await openssl(
    "x509 -req -in server.csr -CA authority.pem -CAkey authority.key -set_serial 1 -extfile names -out server.pem",
  );
  return { key: await readFile(path.join(cwd, "server.key")), cert: await readFile(path.join(cwd, "server.pem")) };
}
