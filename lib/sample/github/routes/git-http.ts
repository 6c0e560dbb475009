import { authenticate, authorize, signedIn } from "@/lib/sample/github/access";
import { gitBytes, gitDirOf } from "@/lib/sample/github/git";
import { Refusal } from "@/lib/sample/github/replies";
import { isNamed } from "@/lib/sample/github/state";
import { findRepo, type Exchange, type Route } from "./route";

/** Like GitHub, it serves any object by its id, and only the filters that are cheap to compute. */
const SETTINGS = [
  "uploadpack.allowAnySHA1InWant",
  "uploadpack.allowFilter",
  "uploadpackfilter.allow=false",
  "uploadpackfilter.blob:none.allow",
  "uploadpackfilter.blob:limit.allow",
  "uploadpackfilter.tree.maxDepth=0",
  "http.receivepack",
  "receive.autogc=false",
];

export const gitRefs = gitRoute("GET", "/info/refs");
export const gitFetch = gitRoute("POST", "/git-upload-pack");
export const gitPush = gitRoute("POST", "/git-receive-pack");

function gitRoute(method: Route["method"], path: string): Route {
  return {
    method,
    paths: [`/:owner/:name${path}`],
    writes: false,
    async handle(exchange) {
      try {
        return await runBackend(admit(exchange), path, exchange.request);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const headers = error.status === 401 ? { "www-authenticate": 'Basic realm="GitHub"' } : error.extra.headers;
        return new Response(error.status === 404 ? "Repository not found." : error.message, {
          status: error.status,
          headers,
        });
      }
    },
  };
}

/** The repository's folder, if the caller may do what they ask. */
function admit(exchange: Exchange): string {
  const { state, request, reposDir } = exchange;
  const params = { owner: exchange.params.owner ?? "", name: exchange.params.name?.replace(/\.git$/, "") ?? "" };
  const caller = authenticate(state, basicPassword(request));
  const pushes = request.url.endsWith("git-receive-pack");
  // A stranger is asked to sign in whether the repository is private or missing.
  if (pushes || !state.repos.some((repo) => !repo.private && isNamed(repo, `${params.owner}/${params.name}`)))
    signedIn(caller);
  const repo = findRepo({ ...exchange, params });
  authorize(caller, repo, ["contents", pushes ? "write" : "read"]);
  return gitDirOf(reposDir, repo);
}

/** Git takes a token as a password only, never as a bearer token. */
function basicPassword(request: Request): string | null {
  const header = request.headers.get("authorization");
  if (header === null) return null;
  const pair = Buffer.from(/^basic (.+)$/i.exec(header)?.[1] ?? "", "base64").toString();
  return pair.slice(pair.indexOf(":") + 1);
}

async function runBackend(gitDir: string, path: string, request: Request): Promise<Response> {
  const header = (name: string): string => request.headers.get(name) ?? "";
  const output = await gitBytes(gitDir, [...SETTINGS.flatMap((setting) => ["-c", setting]), "http-backend"], {
    input: new Uint8Array(await request.arrayBuffer()),
    env: {
      GIT_PROJECT_ROOT: gitDir,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: header("git-protocol"),
      PATH_INFO: path,
      QUERY_STRING: new URL(request.url).search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: header("content-type"),
      HTTP_CONTENT_ENCODING: header("content-encoding"),
    },
  }).catch(outputOfFailedBackend);

  const end = output.indexOf("\r\n\r\n");
  const fields = [
    ...output
      .subarray(0, end)
      .toString()
      .matchAll(/^([\w-]+): (.*)$/gm),
  ];
  const headers = new Headers(fields.map(([, name = "", value = ""]): [string, string] => [name, value]));
  return new Response(new Uint8Array(output.subarray(end + 4)), {
    status: parseInt(headers.get("status") ?? "200"),
    headers,
  });
}

/** Asked for a commit that it lacks, the backend writes the client its answer and then exits with an error. */
function outputOfFailedBackend(error: unknown): Buffer {
  if (error instanceof Error && "stdout" in error && Buffer.isBuffer(error.stdout) && error.stdout.length > 0)
    return error.stdout;
  throw error;
}
