import type { Tone } from "@/components/ui/badge";
import type { ReviewEvent } from "@/lib/github/types";

export const EVENT_LABELS: Record<ReviewEvent, { label: string; tone: Tone }> = {
  APPROVE: { label: "Approve", tone: "success" },
  REQUEST_CHANGES: { label: "Request changes", tone: "danger" },
  COMMENT: { label: "Comment", tone: "neutral" },
};
