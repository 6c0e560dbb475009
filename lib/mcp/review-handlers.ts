import { AppError } from "@/lib/app-error";
import { isBusy } from "@/lib/review/pass";
import type { PullAddress } from "@/lib/services/pulls/find-pull";
import { invoke, type Input } from "@/lib/services/registry";
import type { PullView } from "@/lib/services/reviews/get-pull";
import { toResult } from "@/lib/services/result";
import type { Caller } from "@/lib/services/use-case";
import type { Handler } from "./handler";
import { reviewJson, statusJson } from "./review-json";
import type { Arguments } from "./tools";
import { waitUntil } from "./wait-until";

export function addressOf(fullName: string, number: number): PullAddress {
  const [owner = "", repo = ""] = fullName.split("/");
  return { owner, repo, number };
}

export async function pullAddedIfNew(caller: Caller, address: PullAddress): Promise<PullView> {
  const known = await invoke(caller, "getPull", address).catch((error: unknown) => {
    if (error instanceof AppError && error.code === "not_found") return null;
    throw error;
  });
  const fullName = `${address.owner}/${address.repo}`;
  if (known && `${known.owner}/${known.repo}`.toLowerCase() === fullName.toLowerCase()) return known;
  // GitHub knows whether a former name still leads to the repository that has moved, or to a new one.
  const { owner, repo } = await invoke(caller, "addToInbox", { reference: `${fullName}#${address.number}` });
  return invoke(caller, "getPull", { ...address, owner, repo });
}

export const startReview: Handler<"start_ai_review"> = async (caller, { repo_full_name, pr_number, level }) => {
  const { id, owner, repo, number } = await pullAddedIfNew(caller, addressOf(repo_full_name, pr_number));
  const { status } = await invoke(caller, "startReview", { pullRequestId: id, level });
  return { status, ...statusJson(await invoke(caller, "getSpace", { owner, repo, number })) };
};

function spaceNamedBy({ space_id, repo_full_name, pr_number }: Arguments<"get_review">): Input<"getSpace"> {
  if (space_id && !repo_full_name && !pr_number) return { spaceId: space_id };
  if (!space_id && repo_full_name && pr_number) return addressOf(repo_full_name, pr_number);
  throw new AppError("invalid", "Give either space_id, or both repo_full_name and pr_number.");
}

export const getReview: Handler<"get_review"> = async (caller, args, signal) => {
  const { id: spaceId, pull } = await invoke(caller, "getSpace", spaceNamedBy(args));
  const hasEnded = async (): Promise<boolean> => {
    const { pass } = await invoke(caller, "getPull", pull);
    return !pass || !isBusy(pass.status);
  };
  await waitUntil(hasEnded, { workspaceId: caller.workspaceId, seconds: args.wait_seconds, signal });
  // An agent that has just pushed must not take the last commit's verdict for this one's.
  const synced = await toResult(() => invoke(caller, "syncPull", pull));
  const review = reviewJson(await invoke(caller, "getSpace", { spaceId }));
  return synced.ok
    ? review
    : { ...review, warning: `It is not known whether the pull request has changed. ${synced.error.message}` };
};

export const finalizeReview: Handler<"finalize_review"> = async (caller, { space_id: spaceId }) => {
  const { pass } = await invoke(caller, "getSpace", { spaceId });
  await invoke(caller, "finalizeReview", { passId: pass.id });
  return reviewJson(await invoke(caller, "getSpace", { spaceId }));
};

export const dispatchReviewers: Handler<"dispatch_reviewers"> = async (caller, { space_id: spaceId, ...args }) => {
  const { pass } = await invoke(caller, "getSpace", { spaceId });
  const reviewers = args.reviewers.map(({ role, scope, prompt_override }) => ({
    role,
    scope,
    promptOverride: prompt_override,
  }));
  const sent = await invoke(caller, "dispatchReviewers", { passId: pass.id, reviewers, concurrency: args.concurrency });
  return { ...sent, ...statusJson(await invoke(caller, "getSpace", { spaceId })) };
};
