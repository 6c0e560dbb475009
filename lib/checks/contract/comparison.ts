import type { Gap } from "@/lib/review/axes/check-report";

export interface ApiChange {
  location: string;
  description: string;
  breaking: boolean;
  /** Distinguishes two changes that have the same description. */
  detail?: string;
}

/** One spec, base against head. */
export interface Comparison {
  path: string;
  /** The spec's path at the base, or at the head if it is new. Ids derive from it, so they survive a rename. */
  origin: string;
  changes: ApiChange[];
  gaps: Gap[];
}
