import type { Host } from "@/lib/ports/host";
import type { Post } from "@/lib/review/conversation";
import { redact } from "@/lib/secrets/redact";
import { CHECK_NAME } from "./check-runs";
import type { GitHub } from "./github";
import { GitHubError } from "./github-error";
import type { PullRef } from "./types";

const MAX_LINKED_ISSUES = 5;

/** Other repositories are left out: the review may be published where their issues must not be quoted. */
function mentionedIssues(text: string, { owner, name, number }: PullRef): number[] {
  const mentions = text.matchAll(/(?:(?<![\w.-])([\w.-]+\/[\w.-]+)(?:#|\/issues\/)|(?<![\w&/])#)(\d{1,9})\b/g);
  const numbers = [...mentions].flatMap(([, repo, digits]) =>
    repo === undefined || repo.toLowerCase() === `${owner}/${name}`.toLowerCase() ? Number(digits) : [],
  );
  return [...new Set(numbers)].filter((mentioned) => mentioned !== number).slice(0, MAX_LINKED_ISSUES);
}

function redactPosts<Item extends Post>(posts: Item[]): Promise<Item[]> {
  return Promise.all(posts.map(async (post) => ({ ...post, body: await redact(post.body) })));
}

/** @param words the pull request's title and description */
export function pullHost(connect: () => Promise<GitHub>, pull: PullRef, headSha: string, words: string): Host {
  return {
    async linkedIssues() {
      const gitHub = await connect();
      const issues = mentionedIssues(words, pull).map(async (number) => {
        try {
          const { title, body } = await gitHub.getIssue(pull, number);
          return { number, title: await redact(title), body: await redact(body) };
        } catch (error) {
          if (!(error instanceof GitHubError)) throw error;
          return { number, title: "(could not be read)", body: error.message };
        }
      });
      return Promise.all(issues);
    },

    async failingChecks() {
      const { checks, unread } = await (await connect()).listChecks(pull, headSha);
      // Leave out our own check: it only repeats an earlier verdict.
      const failing = checks.filter(({ name, state }) => state === "failure" && name !== CHECK_NAME);
      const redacted = failing.map(async ({ name, summary }) => ({
        name: await redact(name),
        summary: await redact(summary),
      }));
      return { failing: await Promise.all(redacted), unread };
    },

    async conversation() {
      const { timeline, threads, gaps } = await (await connect()).readConversation(pull);
      const redactedThreads = threads.map(async (thread) => ({
        ...thread,
        excerpt: "",
        posts: await redactPosts(thread.posts),
      }));
      const posts = timeline.filter((item) => "body" in item);
      return { timeline: await redactPosts(posts), threads: await Promise.all(redactedThreads), gaps };
    },
  };
}
