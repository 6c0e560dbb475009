import type { ReactNode } from "react";
import { PageNotFound } from "@/components/shell/dead-ends";

export default function NotFound(): ReactNode {
  return (
    <main>
      <PageNotFound />
    </main>
  );
}
