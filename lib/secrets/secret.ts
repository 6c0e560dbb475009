export interface Secret {
  /** The name of the pattern that matched, such as `GITHUB_TOKEN`. */
  kind: string;
  /** Offsets into the text; `end` is exclusive. */
  start: number;
  end: number;
}
