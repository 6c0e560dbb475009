import type { ReactNode } from "react";
import { PageNotFound } from "@/components/shell/dead-ends";

export default function NotFound(): ReactNode {
  return <PageNotFound inWorkspace />;
}
