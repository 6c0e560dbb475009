/** What the code host knows about a pull request beyond its commits. All text is redacted. Failures are `AppError`s. */
export interface Host {
  /** The issues of the same repository that the pull request's title or description mentions. */
  linkedIssues(): Promise<{ number: number; title: string; body: string }[]>;
  failingChecks(): Promise<{ name: string; summary: string }[]>;
}
