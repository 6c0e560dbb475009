import { serverActions } from "@/e2e/support/server-actions";
import type { CommandName, Input, Output, QueryName } from "@/lib/services/registry";

/** One workspace of the running app over HTTP, as a signed-in browser uses it. Each call throws if it is refused. */
export interface ApiClient {
  /** `path` is what follows the workspace's address. */
  html(path: string): Promise<string>;
  query<Name extends QueryName>(name: Name, input: Input<Name>): Promise<Output<Name>>;
  command<Name extends CommandName>(name: Name, input: Input<Name>): Promise<Output<Name>>;
}

export async function signInClient(signInLink: string, workspaceSlug: string): Promise<ApiClient> {
  const { headers } = await fetch(signInLink, { redirect: "manual" });
  const cookie = headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  const action = { "Next-Action": String(serverActions().runCommand) };

  async function send(path: string, body?: string): Promise<string> {
    const init = body ? { method: "POST", body, headers: { cookie, ...action } } : { headers: { cookie } };
    const response = await fetch(new URL(path, signInLink), { ...init, redirect: "manual" });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text.slice(0, 300)}`);
    return text;
  }

  return {
    html: (path) => send(`/w/${workspaceSlug}${path}`),
    async query(name, input) {
      const search = new URLSearchParams({ input: JSON.stringify(input) });
      return JSON.parse(await send(`/api/w/${workspaceSlug}/queries/${name}?${search}`)).data;
    },
    async command(name, input) {
      // The result is one row of React's stream.
      const rows = await send(`/w/${workspaceSlug}`, JSON.stringify([workspaceSlug, name, input]));
      const result = JSON.parse(/^\w+:(\{"ok":.*)$/m.exec(rows)?.[1] ?? "{}");
      if (!result.ok) throw new Error(`${name} was refused: ${result.error?.message ?? rows.slice(0, 300)}`);
      return result.data;
    },
  };
}
