import type { ReactNode } from "react";
import { OverviewTab } from "@/components/pull/overview-tab";

export default function OverviewPage(): ReactNode {
  return <OverviewTab />;
}
