import { inertBlocks, inertLine } from "./inert";
import { writeMarker } from "./markers";

/**
 * What is posted for a person's reply.
 *
 * @param relayedFor their name, when the connection posts it. The text then is quoted and inert, so that it notifies
 * nobody and no bot takes it for a command with the connection's rights
 */
export function replyBody(key: string, typed: string, relayedFor: string | null): string {
  const text = typed.replace(/\r\n?/g, "\n");
  if (relayedFor === null) return `${text}\n\n${writeMarker(key)}`;
  const quoted = inertBlocks(text).join("\n\n").replace(/^/gm, "> ");
  return `From ${inertLine(relayedFor)}, through Control Center:\n\n${quoted}\n\n${writeMarker(key)}`;
}
