import type { Conversation } from "@/lib/review/conversation";

/** What the code host knows about a pull request beyond its commits. All text is redacted. Failures are `AppError`s. */
export interface Host {
  /** The issues of the same repository that the pull request's title or description mentions. */
  linkedIssues(): Promise<{ number: number; title: string; body: string }[]>;
  /** `unread` says why part of CI, or all of it, could not be read. More may have failed there. */
  failingChecks(): Promise<{ failing: { name: string; summary: string }[]; unread: string[] }>;
  /** What people have said: the comments, reviews and threads, without their code. */
  conversation(): Promise<Conversation>;
}
