"use client";

import type { ReactNode } from "react";
import { PageError, type PageErrorProps } from "@/components/shell/dead-ends";

export default function ErrorPage(props: PageErrorProps): ReactNode {
  return (
    <main>
      <PageError {...props} />
    </main>
  );
}
