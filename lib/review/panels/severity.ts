import { z } from "zod";

/** Worst first. */
export const SEVERITIES = ["high", "medium", "low"] as const;
export type Severity = (typeof SEVERITIES)[number];

const SYNONYMS: Record<string, Severity> = {
  critical: "high",
  blocker: "high",
  major: "high",
  p0: "high",
  p1: "high",
  moderate: "medium",
  p2: "medium",
  minor: "low",
  p3: "low",
};

/** A turn costs too much to spend on a model that said "critical". */
export const severitySchema = z.preprocess(
  (said) => (typeof said === "string" ? (SYNONYMS[said.toLowerCase()] ?? said.toLowerCase()) : said),
  z.enum(SEVERITIES),
);

/** 3 for high, 1 for low. */
export function weightOf(severity: Severity): number {
  return SEVERITIES.length - SEVERITIES.indexOf(severity);
}

export function worstOf(severities: Severity[]): Severity {
  return SEVERITIES.find((severity) => severities.includes(severity)) ?? "low";
}
