import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { z } from "zod";
import type { Conversation, Participant } from "@/lib/review/conversation";
import { DatedInlineComment, DatedReview, TimelineEvent } from "./conversation-responses";
import type { GitHub } from "./github";
import { GitHubError } from "./github-error";
import type { Listing } from "./pages";
import { issuePath, pullPath } from "./paths";
import { formatPullRef, formatRepoRef } from "./references";
import type { RepoClient } from "./repo-client";
import { toThreads, toTimeline } from "./to-conversation";
import type { PullRef, ReviewThread } from "./types";

const PERMISSION_TTL_MS = 30 * 60_000;
const PERMISSIONS_AT_ONCE = 4;
const KEPT_LISTS = 50;
const ANONYMOUS_GAP =
  "Without a token, GitHub does not say which threads are resolved, or who can write to the repository.";

/**
 * The text comes through REST, which needs no token, answers an unchanged list for free, and never fails over a team
 * that the connection may not see. Only whether a thread is resolved needs GraphQL.
 */
export function conversationCalls(
  client: RepoClient,
  gitHub: Pick<GitHub, "listThreads" | "mayWrite">,
  isAnonymous: boolean,
): Pick<GitHub, "readConversation"> {
  function lister<T>(
    what: string,
    urlOf: (pull: PullRef) => string,
    item: z.ZodType<T>,
  ): (pull: PullRef) => Promise<T[]> {
    const kept = new LRUCache<string, Listing<T>>({ max: KEPT_LISTS });
    return async (pull) => {
      const url = urlOf(pull);
      const action = `list the ${what} of ${formatPullRef(pull)}`;
      const known = kept.get(url);
      const call = { action, permission: "Pull requests: read", url, schema: z.array(item) };
      const changed = await client.listIfChanged(pull, call, known?.etag ?? null);
      if (changed) kept.set(url, changed);
      return (changed ?? known)?.items ?? [];
    };
  }
  const listEvents = lister("timeline", (pull) => `${issuePath(pull)}/timeline`, TimelineEvent);
  const listReviews = lister("reviews", (pull) => `${pullPath(pull)}/reviews`, DatedReview);
  const listComments = lister("inline comments", (pull) => `${pullPath(pull)}/comments`, DatedInlineComment);

  const permissions = new LRUCache<string, boolean | GitHubError>({ max: 5000, ttl: PERMISSION_TTL_MS });

  /** A refusal is kept like an answer, since asking again would only be refused again. */
  async function permissionOf(pull: PullRef, login: string): Promise<boolean | GitHubError> {
    if (login === "ghost" || login.endsWith("[bot]")) return false;
    const key = `${formatRepoRef(pull)} ${login}`.toLowerCase();
    const known = permissions.get(key);
    if (known !== undefined) return known;
    const answer = await orRefusal(gitHub.mayWrite(pull, login));
    if (typeof answer === "boolean" || answer.fault === "permission") permissions.set(key, answer);
    return answer;
  }

  return {
    async readConversation(pull): Promise<Conversation> {
      const [listed, allReviews, allComments] = await Promise.all([
        listEvents(pull),
        listReviews(pull),
        listComments(pull),
      ]);
      const events = listed.filter((event) => event !== null);
      // A token's owner also sees their own draft. Only what is known to be submitted passes, as one may begin meanwhile.
      const reviews = allReviews.filter(({ state }) => state !== "PENDING");
      const submitted = new Set(reviews.map(({ id }) => id));
      const comments = allComments.filter(({ reviewId }) => reviewId === null || submitted.has(reviewId));

      const posts = [...events.filter((event) => event.event === "commented"), ...reviews, ...comments];
      const logins = isAnonymous ? [] : [...new Set(posts.map(({ author }) => author))];
      const [states, answers] = await Promise.all([
        isAnonymous || comments.length === 0 ? ([] as ReviewThread[]) : orRefusal(gitHub.listThreads(pull)),
        pLimit(PERMISSIONS_AT_ONCE).map(logins, (login) => permissionOf(pull, login)),
      ]);
      const participantOf = (login: string): Participant => {
        const answer = answers[logins.indexOf(login)];
        return { login, canWrite: typeof answer === "boolean" ? answer : null };
      };

      const refusal = answers.find((answer) => answer instanceof GitHubError);
      const gaps = [
        isAnonymous && posts.length > 0 && ANONYMOUS_GAP,
        states instanceof GitHubError && `Which threads are resolved could not be read. ${states.message}`,
        refusal && `Who can write to the repository could not be read. ${refusal.message}`,
      ].filter((gap) => typeof gap === "string");
      const threads = toThreads(comments, states instanceof GitHubError ? [] : states, participantOf);
      return { timeline: toTimeline(events, reviews, threads, participantOf), threads, gaps };
    },
  };
}

function orRefusal<T>(reading: Promise<T>): Promise<T | GitHubError> {
  return reading.catch((error: unknown) => {
    if (error instanceof GitHubError) return error;
    throw error;
  });
}
