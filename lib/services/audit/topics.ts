export const AUDIT_TOPICS = ["all", "triage", "publishing", "reviews", "members", "settings"] as const;
export type AuditTopic = (typeof AUDIT_TOPICS)[number];

/** The subjects of `subject.verb` in each topic. Settings holds all the rest. */
export const SUBJECTS_OF = {
  triage: ["finding", "disagreement", "axis", "rule"],
  publishing: ["publication", "thread"],
  reviews: ["pass", "pull", "pipeline", "case", "fix", "panel", "question", "jury_verdict", "conversation"],
  members: ["member", "invitation", "login"],
};
