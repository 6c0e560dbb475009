/** One place where a name stands. Lines count from 1. */
export interface Occurrence {
  path: string;
  line: number;
  /** The whole line. */
  text: string;
  /** `text` is a match in a file that was not parsed, so it may lie in a comment or a string. */
  role: "call" | "use" | "import" | "text" | "definition";
  /** The named classes and functions around it, outermost first. */
  scope: string[];
  /** Set for a definition: its source, with the comment above it. */
  source?: {
    firstLine: number;
    lines: string[];
    /** A local variable, a key or an assignment, which seldom is what somebody who asks for a name means. */
    incidental: boolean;
  };
}
