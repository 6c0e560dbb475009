"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useShowPass } from "./use-show-pass";

export function EarlierPassNotice({ number }: { number: number }): ReactNode {
  const showPass = useShowPass();
  const action = (
    <Button size="sm" onClick={() => showPass(null)}>
      Go to the latest pass
    </Button>
  );
  return (
    <Notice action={action} className="rounded-none border-x-0 border-t-0 px-4 py-1.5 sm:px-6">
      This is pass {number} as it stood when the next one began. It is read-only.
    </Notice>
  );
}
