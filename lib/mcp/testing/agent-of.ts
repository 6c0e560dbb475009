import { onTestFinished } from "vitest";
import { SCOPES } from "@/lib/services/permissions";
import { invoke } from "@/lib/services/registry";
import type { Caller, Scope } from "@/lib/services/use-case";
import { serveMcp } from "../serve-http";
import { connectOverHttp } from "./connect";

/** A client with a new token of `caller`, whose requests go straight to the route's handler. */
export async function agentOf(caller: Caller, name = "Editor", scopes: Scope[] = [...SCOPES]) {
  const token = await invoke(caller, "createApiToken", { name, scopes });
  const agent = await connectOverHttp("http://127.0.0.1", token.secret, async (url, init) =>
    init?.method === "POST" ? serveMcp(new Request(url, init)) : new Response(null, { status: 405 }),
  );
  onTestFinished(() => agent.client.close());
  return { ...agent, token };
}
