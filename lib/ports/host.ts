/** What the code host knows about a pull request beyond its commits. All text is redacted. Failures are `AppError`s. */
export interface Host {
  /** The issues of the same repository that the pull request's title or description mentions. */
  linkedIssues(): Promise<{ number: number; title: string; body: string }[]>;
  /** `unread` says why part of CI, or all of it, could not be read. More may have failed there. */
  failingChecks(): Promise<{ failing: { name: string; summary: string }[]; unread: string[] }>;
}
