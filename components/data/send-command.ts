import { runCommand } from "@/app/actions";
import { RequestError, unwrap } from "./request-error";
import type { CommandName } from "./types";

const RETRY_MS = 60_000;

/** The latest request, if no answer came. It may have been carried out, so trying again sends the same id. */
let unanswered: { request: string; id: string; at: number } | null = null;

/** `randomUUID` is missing on a page that is served over plain HTTP. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export async function sendCommand(workspace: string, name: CommandName, input: unknown): Promise<unknown> {
  const request = JSON.stringify([workspace, name, input]);
  const id = unanswered?.request === request && Date.now() - unanswered.at < RETRY_MS ? unanswered.id : newId();
  unanswered = null;
  try {
    return await unwrap(runCommand(workspace, name, input, id).then(({ result }) => result));
  } catch (error) {
    if (error instanceof RequestError && error.code === "unreachable") unanswered = { request, id, at: Date.now() };
    throw error;
  }
}
