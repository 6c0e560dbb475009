export interface Secret {
  /** The name of the pattern that matched, such as `GITHUB_TOKEN`. */
  kind: string;
  /** Offsets into the text; `end` is exclusive. */
  start: number;
  end: number;
  /** Every secret is redacted and reported. Only a confident one blocks. */
  confident: boolean;
}

/** Text in the format of a token or a key. It may still turn out to be a placeholder. */
export type Match = Omit<Secret, "confident">;
