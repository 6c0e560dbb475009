import { GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import type { ReviewStarter } from "@/components/pull/use-start-review";
import { Button, type ButtonProps } from "@/components/ui/button";
import { Tooltip } from "@/components/ui/tooltip";

export function RereviewButtons({
  starter: { start, starting },
  size,
}: { starter: ReviewStarter } & Pick<ButtonProps, "size">): ReactNode {
  return (
    <>
      <Tooltip content="Reads only what the author changed since the last pass">
        <Button size={size} loading={starting === "changes"} onClick={() => start("changes")}>
          <GitCompareArrows aria-hidden />
          Review changes
        </Button>
      </Tooltip>
      <Tooltip content="Reads the whole pull request again, and keeps your triage">
        <Button size={size} variant="ghost" loading={starting === "everything"} onClick={() => start("everything")}>
          Review everything
        </Button>
      </Tooltip>
    </>
  );
}
