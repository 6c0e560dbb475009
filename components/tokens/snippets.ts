export const CLIENTS = ["Claude Code", "Codex", "Cursor", "VS Code"] as const;
export type ClientName = (typeof CLIENTS)[number];
export type Transport = "HTTP" | "stdio";

export interface Snippet {
  /** What to do with it. Each names the user's own settings, so that a token is not committed with a project. */
  where: string;
  text: string;
}

const NAME = "control-center";

export function snippetFor(client: ClientName, transport: Transport, serverUrl: string, token: string): Snippet {
  const url = `${serverUrl}/api/mcp`;
  const bearer = `Bearer ${token}`;
  const env = { CONTROL_CENTER_URL: serverUrl, CONTROL_CENTER_TOKEN: token };
  const overHttp = transport === "HTTP";
  const entry = overHttp ? { url, headers: { Authorization: bearer } } : { command: NAME, args: ["mcp"], env };
  const json = (value: object): string => JSON.stringify(value, null, 2);

  switch (client) {
    case "Claude Code": {
      const flags = Object.entries(env).map(([name, value]) => `--env "${name}=${value}"`);
      const rest = overHttp
        ? [`--transport http "${url}"`, `--header "Authorization: ${bearer}"`]
        : [...flags, `-- ${NAME} mcp`];
      return { where: "Run in a terminal", text: [`claude mcp add ${NAME}`, ...rest].join(" \\\n  ") };
    }
    case "Codex": {
      const variables = Object.entries(env).map(([name, value]) => `env.${name} = "${value}"`);
      const rest = overHttp
        ? [`url = "${url}"`, `http_headers = { Authorization = "${bearer}" }`]
        : [`command = "${NAME}"`, 'args = ["mcp"]', ...variables];
      return { where: "Add to ~/.codex/config.toml", text: [`[mcp_servers.${NAME}]`, ...rest].join("\n") };
    }
    case "Cursor":
      return { where: "Add to ~/.cursor/mcp.json", text: json({ mcpServers: { [NAME]: entry } }) };
    case "VS Code":
      return {
        where: "Add under “MCP: Open User Configuration”",
        text: json({ servers: { [NAME]: { type: transport.toLowerCase(), ...entry } } }),
      };
  }
}
