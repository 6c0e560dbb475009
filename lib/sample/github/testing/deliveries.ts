import { randomUUID } from "node:crypto";
import { Webhooks, type EmitterWebhookEvent, type EmitterWebhookEventName } from "@octokit/webhooks";
import type { PullRef } from "@/lib/github/types";
import type { SaidComment } from "../control/conversation";
import { userJson, type Push } from "../routes/route";
import { timestamp } from "../state";
import { deliveryProblems } from "./conformance/rest";

type Some<T> = T extends object ? { [Key in keyof T]?: Some<T[Key]> } : T;
type Payload<Name extends EmitterWebhookEventName> = Some<EmitterWebhookEvent<Name>["payload"]>;

export interface WebhookEvent {
  name: string;
  payload: object;
}

function checkedEvent(name: string, payload: { action?: string }): WebhookEvent {
  const problems = deliveryProblems(name, payload);
  if (problems.length > 0) throw new Error(`This ${name} event departs from GitHub's schema: ${problems.join("; ")}`);
  return { name, payload };
}

const repositoryOf = ({ id, owner, name }: PullRef & { id?: number }) => ({
  id,
  name,
  full_name: `${owner}/${name}`,
  owner: { login: owner },
});

export function commentEvent(ref: PullRef, { id, author, body, createdAt, url, replyTo }: SaidComment): WebhookEvent {
  const user = { login: author, type: userJson(author).type as "Bot" | "User" };
  const comment = { id, body, user, html_url: url, created_at: createdAt, updated_at: createdAt };
  const common = { action: "created", repository: repositoryOf(ref), sender: user } as const;
  if (replyTo === undefined) {
    const issue = { number: ref.number, pull_request: { html_url: url.split("#")[0] } };
    const payload: Payload<"issue_comment.created"> = { ...common, issue, comment };
    return checkedEvent("issue_comment", payload);
  }
  const payload: Payload<"pull_request_review_comment.created"> = {
    ...common,
    pull_request: { number: ref.number },
    comment: { ...comment, in_reply_to_id: replyTo },
  };
  return checkedEvent("pull_request_review_comment", payload);
}

/** With a label it is `labeled`, else `edited`. */
export function pullEvent(ref: PullRef, label?: string): WebhookEvent {
  const pull_request = { number: ref.number, updated_at: timestamp() };
  const common = { number: ref.number, pull_request, repository: repositoryOf(ref) };
  const payload: Payload<"pull_request.labeled" | "pull_request.edited"> = label
    ? { ...common, action: "labeled", label: { name: label } }
    : { ...common, action: "edited" };
  return checkedEvent("pull_request", payload);
}

export function pushEvent({ pull, before, after, pusher }: Push): WebhookEvent {
  const payload: Payload<"pull_request.synchronize"> = {
    action: "synchronize",
    number: pull.number,
    before,
    after,
    pull_request: { number: pull.number, updated_at: timestamp() },
    repository: repositoryOf(pull),
    sender: { login: pusher },
  };
  return checkedEvent("pull_request", payload);
}

export function threadEvent(ref: PullRef): WebhookEvent {
  const payload: Payload<"pull_request_review_thread.resolved"> = {
    action: "resolved",
    pull_request: { number: ref.number },
    repository: repositoryOf(ref),
  };
  return checkedEvent("pull_request_review_thread", payload);
}

/** The request that GitHub would send. */
export async function signed({ name, payload }: WebhookEvent, secret: string, deliveryId: string = randomUUID()) {
  const body = JSON.stringify(payload);
  const headers = {
    "content-type": "application/json",
    "x-github-event": name,
    "x-github-delivery": deliveryId,
    "x-hub-signature-256": await new Webhooks({ secret }).sign(body),
  };
  return { method: "POST", headers, body };
}

export function revocationEvent(sender: { id: number; login: string }): WebhookEvent {
  const payload: Payload<"github_app_authorization.revoked"> = { action: "revoked", sender };
  return checkedEvent("github_app_authorization", payload);
}
