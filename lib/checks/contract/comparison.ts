import type { Gap } from "@/lib/review/axes/check-report";

export interface ApiChange {
  location: string;
  description: string;
  breaking: boolean;
  /** What tells this change from another that the description words alike. */
  detail?: string;
}

/** One spec, base against head. */
export interface Comparison {
  path: string;
  /** The spec's path at the base, or at the head if it is new. Ids rest on it, so they outlast a rename. */
  origin: string;
  changes: ApiChange[];
  gaps: Gap[];
}
