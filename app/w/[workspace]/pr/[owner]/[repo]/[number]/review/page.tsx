import type { ReactNode } from "react";
import { ReviewTab } from "@/components/review/review-tab";

export default function ReviewPage(): ReactNode {
  return <ReviewTab />;
}
