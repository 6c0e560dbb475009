import { z } from "zod";

export const LEVELS = ["light", "balanced", "thorough"] as const;
export const levelSchema = z.enum(LEVELS);
export type Level = z.infer<typeof levelSchema>;
export const DEFAULT_LEVEL: Level = "balanced";

export const REVIEWER_ROLES = ["qa", "architect", "engineer", "security", "performance", "accessibility"] as const;
export type ReviewerRole = (typeof REVIEWER_ROLES)[number];

export const LEAD = "lead";
export const AGENT_NAMES = [...REVIEWER_ROLES, LEAD] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

export const LEVEL_REVIEWERS: Record<Level, readonly ReviewerRole[]> = {
  light: ["engineer"],
  balanced: ["qa", "architect", "engineer"],
  thorough: ["qa", "architect", "engineer", "security", "performance"],
};
