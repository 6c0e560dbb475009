import { authenticate, authorize, signedIn } from "@/lib/sample/github/access";
import { movePullRef } from "@/lib/sample/github/control/site";
import { git, gitBytes, gitDirOf, pullHeadRef } from "@/lib/sample/github/git";
import { readRefs } from "@/lib/sample/github/refs";
import { Refusal } from "@/lib/sample/github/replies";
import { addEvent, isNamed, type Repo, type Token } from "@/lib/sample/github/state";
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

const PUSH_PATH = "/git-receive-pack";

export const gitRefs = gitRoute("GET", "/info/refs");
export const gitFetch = gitRoute("POST", "/git-upload-pack");
export const gitPush = gitRoute("POST", PUSH_PATH);

function gitRoute(method: Route["method"], path: string): Route {
  return {
    method,
    paths: [`/:owner/:name${path}`],
    writes: path === PUSH_PATH,
    async handle(exchange) {
      try {
        const { repo, caller } = admit(exchange);
        const response = await runBackend(gitDirOf(exchange.reposDir, repo), path, exchange.request);
        if (path === PUSH_PATH) await followPush(exchange, repo, signedIn(caller).login);
        return response;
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

/** Throws unless the caller may do what they ask. */
function admit(exchange: Exchange): { repo: Repo; caller: Token | null } {
  const { state, request } = exchange;
  const params = { owner: exchange.params.owner ?? "", name: exchange.params.name?.replace(/\.git$/, "") ?? "" };
  const caller = authenticate(state, basicPassword(request));
  const pushes = request.url.endsWith("git-receive-pack");
  // A stranger is asked to sign in whether the repository is private or missing.
  if (pushes || !state.repos.some((repo) => !repo.private && isNamed(repo, `${params.owner}/${params.name}`)))
    signedIn(caller);
  const repo = findRepo({ ...exchange, params });
  authorize(caller, repo, ["contents", pushes ? "write" : "read"]);
  return { repo, caller };
}

/** An open pull request follows its branch, and closes when that is deleted. */
async function followPush({ state, reposDir, pushes }: Exchange, repo: Repo, pusher: string): Promise<void> {
  const gitDir = gitDirOf(reposDir, repo);
  const refs = await readRefs(gitDir);
  for (const pull of repo.pulls.filter(({ state, fork }) => state === "open" && !fork)) {
    const [before = "", after] = [refs.get(pullHeadRef(pull.number)), refs.get(`refs/heads/${pull.headRef}`)];
    if (after === undefined) {
      pull.state = "closed";
      addEvent(state, pull, { event: "closed", actor: pusher });
    } else if (after !== before) {
      const isForced = (await git(gitDir, ["rev-list", "-1", `${after}..${before}`])) !== "";
      await movePullRef(gitDir, pull, after);
      addEvent(state, pull, { event: isForced ? "head_ref_force_pushed" : "pushed", sha: after, actor: pusher });
      pushes.push({ pull: { owner: repo.owner, name: repo.name, number: pull.number }, before, after, pusher });
    }
  }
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
