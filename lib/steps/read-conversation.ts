import { describeConversation, type DescribedConversation } from "@/lib/agents/prompts/describe-conversation";
import { savedValue } from "@/lib/agents/saved-value";
import { AppError } from "@/lib/app-error";
import type { PassPorts } from "@/lib/ports/ports";
import { conversationSchema, postsOf, type Conversation } from "@/lib/review/conversation";
import type { PassPlan, Slice } from "@/lib/review/plan";
import { plural } from "@/lib/util/format";
import { groupCapacity } from "./pack-groups";

// Only reviewers are shown the conversation. Checkers, the lead, jurors and fix checks are not, so none of them can
// dispute, rank down or close a finding on someone's say-so.

type Ports = Pick<PassPorts, "store" | "host" | "modelFor">;

/** About a sixth of what a group's diff may take. */
const CHARACTERS_PER_TOKEN_OF_CAPACITY = 0.6;
const SAVED_AS = "state/conversation";
const SILENCE: Conversation = { timeline: [], threads: [], gaps: [] };

export type ConversationFor = (slices: Slice[]) => DescribedConversation;

/**
 * Keeps the conversation as it is now with the run, so that every reviewer is told the same, before a crash and after.
 * Says what they will not be told.
 */
export async function readConversation(ports: Ports, plan: PassPlan): Promise<string[]> {
  let conversation: Conversation;
  try {
    conversation = await saveConversation(ports);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return [`The conversation could not be read, so findings may repeat what people have said. ${error.message}`];
  }
  const [first = [], ...others] = plan.groups
    .map(await describer(ports, plan, conversation))
    .map(({ leftOut }) => leftOut);
  const elsewhere = others.map((ids) => new Set(ids));
  const unseen = first.filter((id) => elsewhere.every((ids) => ids.has(id))).length;
  const { gaps } = conversation;
  return [
    ...(gaps.length > 0 ? ["Reviewers were given only part of the conversation.", ...gaps] : []),
    ...(unseen > 0
      ? [`The conversation is too long, so reviewers were not given ${plural(unseen, "post")} of it.`]
      : []),
  ];
}

/** The conversation that was kept when the pass opened. */
export async function keptConversation(ports: Ports, plan: PassPlan): Promise<ConversationFor> {
  const kept = await savedValue(ports.store, SAVED_AS, conversationSchema)
    .read()
    .catch((error: unknown) => {
      // Retention has removed it, and a reviewer was sent to this old pass.
      if (error instanceof AppError && error.code === "not_found") return saveConversation(ports);
      throw error;
    });
  return describer(ports, plan, kept ?? SILENCE);
}

async function saveConversation({ store, host }: Ports): Promise<Conversation> {
  const conversation = (await host?.conversation()) ?? SILENCE;
  if (postsOf(conversation).length > 0) await savedValue(store, SAVED_AS, conversationSchema).write(conversation);
  return conversation;
}

async function describer({ modelFor }: Ports, plan: PassPlan, conversation: Conversation): Promise<ConversationFor> {
  const models = await Promise.all(plan.reviewers.map((role) => modelFor(role)));
  const room = groupCapacity(...models) * CHARACTERS_PER_TOKEN_OF_CAPACITY;
  return (slices) =>
    describeConversation(
      conversation,
      slices.map(({ path }) => path),
      room,
    );
}
