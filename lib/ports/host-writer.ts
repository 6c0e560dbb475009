/** Files by path. Null removes one. */
export type Edits = Record<string, string | null>;

export interface Proposal {
  title: string;
  body: string;
  edits: Edits;
}

/**
 * A run's only ways to write to GitHub. Each happens once for its step, however often that runs, and gives the text of
 * what was sent. In a dry run it gives the same text, and sends nothing.
 */
export interface HostWriter {
  comment(node: string, template: string, signal: AbortSignal): Promise<string>;
  publish(signal: AbortSignal): Promise<string>;
  /** Pushes the run's own branch, opens a draft pull request, and makes that the one that the later steps review. */
  propose(proposal: Proposal, signal: AbortSignal): Promise<string>;
}
