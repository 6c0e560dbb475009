import { CircleCheck, CircleSlash, FileDiff, MessageSquare, type LucideIcon } from "lucide-react";
import type { Tone } from "@/components/ui/badge";
import type { ReviewState } from "@/lib/review/conversation";

export const REVIEW_STATES: Record<ReviewState, { label: string; tone: Tone; icon: LucideIcon }> = {
  approved: { label: "Approved", tone: "success", icon: CircleCheck },
  changes_requested: { label: "Changes requested", tone: "danger", icon: FileDiff },
  commented: { label: "Commented", tone: "neutral", icon: MessageSquare },
  dismissed: { label: "Dismissed", tone: "neutral", icon: CircleSlash },
};
