import type { Input, Output, QueryName } from "@/lib/services/registry";

/** Asks one workspace of the running app over HTTP, as a signed-in browser would. */
export interface ApiClient {
  /** `path` is what follows the workspace's address. */
  html(path: string): Promise<string>;
  query<Name extends QueryName>(name: Name, input: Input<Name>): Promise<Output<Name>>;
}

export async function signInClient(signInLink: string, workspaceSlug: string): Promise<ApiClient> {
  const { headers } = await fetch(signInLink, { redirect: "manual" });
  const cookie = headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");

  async function get(path: string): Promise<string> {
    const response = await fetch(new URL(path, signInLink), { headers: { cookie }, redirect: "manual" });
    const body = await response.text();
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${body.slice(0, 300)}`);
    return body;
  }

  return {
    html: (path) => get(`/w/${workspaceSlug}${path}`),
    async query(name, input) {
      const search = new URLSearchParams({ input: JSON.stringify(input) });
      return JSON.parse(await get(`/api/w/${workspaceSlug}/queries/${name}?${search}`)).data;
    },
  };
}
