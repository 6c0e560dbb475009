import type { Activity } from "@/lib/github/activity";
import { isByPerson } from "@/lib/review/publish/authorship";
import { isTooDense, mayMention, readWish } from "./mention";

export type Reply = Extract<Activity, { feed: "inlineComments" }>;

const ACKNOWLEDGEMENT =
  /\b(thanks|thank you|thx|(good|nice) catch|fixed|done|addressed|agreed|will (do|fix)|ok(ay)?|in [\da-f]{7,40})\b/gi;

/** A person's reply in a thread, which asks nothing of the bot. */
export function isPlainReply(activity: Activity, botLogin: string): activity is Reply {
  if (activity.feed !== "inlineComments" || activity.threadId === activity.id || !isByPerson(activity)) return false;
  const { body } = activity;
  return !mayMention(body, botLogin) || (!isTooDense(body) && readWish(body, botLogin) === null);
}

/** It plainly contests nothing, so no model need be asked. */
export function onlyAcknowledges(body: string): boolean {
  return !/[\p{L}?]/u.test(body.replace(ACKNOWLEDGEMENT, ""));
}
