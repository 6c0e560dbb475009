import { db } from "@/lib/db/client";
import type { BotEvent } from "@/lib/db/generated/client";
import { inAnyCase } from "@/lib/db/in-any-case";
import type { Activity } from "@/lib/github/activity";
import type { Destination } from "@/lib/outbound/github-writes";
import { inertLine } from "@/lib/review/publish/inert";
import { redact } from "@/lib/secrets/redact";
import type { Caller } from "@/lib/services/use-case";
import { personActorId } from "@/lib/services/workspaces/person-actor";
import { findingsOfThreads } from "@/lib/services/conversation/findings-of-threads";

/** Something that a person with write permission asked of the bot. */
export interface BotRequest extends Destination {
  event: BotEvent;
  activity: Activity;
  caller: Caller;
  pullRequestId: string;
  botLogin: string;
  reviewUrl: string;
}

export interface BotReply {
  /** Markdown that is safe to post. When it is empty, nothing is posted. */
  text: string;
  /** For the list in Settings. */
  outcome: string;
  /** Of all replies with one key, only the first is posted. The event's own by default. */
  key?: string;
}

/** @param what completes "I could not …" */
export async function couldNot(what: string, cause: string): Promise<BotReply> {
  return { text: `I could not ${what}. ${inertLine(await redact(cause))}`, outcome: `Could not ${what}. ${cause}` };
}

/** The member with this login, or else an actor named after it. Their write permission on GitHub stands for a role. */
export async function requesterOf(workspaceId: string, login: string): Promise<Caller> {
  const user = await db().user.findFirst({
    where: { githubLogin: inAnyCase(login), members: { some: { workspaceId } } },
    orderBy: { createdAt: "asc" },
  });
  const person = user ?? { id: `github:${login.toLowerCase()}`, name: login };
  const actorId = await personActorId(db(), person, workspaceId);
  return { workspaceId, userId: person.id, actorId, name: person.name, role: "member" };
}

/** The finding in whose thread the request was made. */
export async function findingOfThread({
  activity,
  gitHub,
  pull,
  pullRequestId,
}: Pick<BotRequest, "activity" | "gitHub" | "pull" | "pullRequestId">): Promise<string | null> {
  if (activity.feed !== "inlineComments") return null;
  const id = String(activity.threadId);
  const first = (await gitHub.listReviewComments(pull)).find((comment) => comment.id === activity.threadId);
  return (first && (await findingsOfThreads(pullRequestId, [{ ...first, id }])).get(id)) ?? null;
}
