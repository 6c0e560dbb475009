import type { Claim } from "@/lib/review/finding";
import type { ReviewerRole } from "@/lib/review/levels";

export interface SampleFinding extends Claim {
  by: ReviewerRole;
  file_path: string;
  original_code: string;
  suggested_code?: string;
  fix?: string;
  trail?: string[];
  /** The words of the post in which a person has raised or defended it. */
  raisedBy?: string;
  /** What the peer who checks it answers. */
  check?: { stance: "confirm" | "dispute"; reason: string };
}

/** A pull request of the sample, with what the scripted model says about it. */
export interface SamplePull {
  title: string;
  body: string;
  branch: string;
  commits: { message: string; files: Record<string, string> }[];
  /** The file that each agent opens before it speaks. */
  reads: string;
  /** In the lead's order. It gives all but the P3s a comment of their own. */
  findings: SampleFinding[];
  /** Titles of findings that the lead names as one defect. */
  duplicates: string[][];
  walkthrough: string;
}
