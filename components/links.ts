export interface PullAddress {
  owner: string;
  repo: string;
  number: number;
}

export type PullTab = "overview" | "review" | "files";
export type SettingsPage =
  | "general"
  | "repositories"
  | "connections"
  | "bot"
  | "agents"
  | "prices"
  | "learned-rules"
  | "members"
  | "notifications"
  | "tokens"
  | "audit";

export function inboxHref(workspace: string): string {
  return `/w/${encodeURIComponent(workspace)}`;
}

export function pullHref(workspace: string, { owner, repo, number }: PullAddress, tab: PullTab = "overview"): string {
  const overview = `${inboxHref(workspace)}/pr/${encodeURIComponent(owner)}/${encodeURIComponent(repo)}/${number}`;
  return tab === "overview" ? overview : `${overview}/${tab}`;
}

export function insightsHref(workspace: string): string {
  return `${inboxHref(workspace)}/insights`;
}

/** `href` with those of `params` that have a value. */
export function withQuery(href: string, params: Record<string, string | number | null | undefined>): string {
  const query = new URLSearchParams(
    Object.entries(params).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]])),
  ).toString();
  return query ? `${href}?${query}` : href;
}

export function settingsHref(workspace: string, page: SettingsPage = "general"): string {
  return `${inboxHref(workspace)}/settings/${page}`;
}

export function addPriceHref(workspace: string, model: string): string {
  return `${settingsHref(workspace, "prices")}?add=${encodeURIComponent(model)}`;
}

export function receivedHref(workspace: string): string {
  return `${inboxHref(workspace)}/received`;
}

export function artifactHref(workspace: string, runId: string, name: string): string {
  return `/api/w/${encodeURIComponent(workspace)}/artifacts/${runId}/${name.split("/").map(encodeURIComponent).join("/")}`;
}

export function fixPatchHref(workspace: string, fixId: string): string {
  return `/api/w/${encodeURIComponent(workspace)}/fixes/${encodeURIComponent(fixId)}/patch`;
}

export function decisionsHref(workspace: string): string {
  return `${inboxHref(workspace)}/decisions`;
}

export function conversationHref(workspace: string, conversationId: string): string {
  return `${decisionsHref(workspace)}/${conversationId}`;
}

export function planJuryHref(workspace: string, panelId: string): string {
  return `${decisionsHref(workspace)}/jury/${panelId}`;
}

export function pipelinesHref(workspace: string, name?: string): string {
  return `${inboxHref(workspace)}/pipelines${name === undefined ? "" : `/${name}`}`;
}

export function runHref(workspace: string, runId: string): string {
  return `${pipelinesHref(workspace)}/runs/${runId}`;
}

export function casesHref(workspace: string, caseId?: string): string {
  return `${inboxHref(workspace)}/cases${caseId === undefined ? "" : `/${caseId}`}`;
}
