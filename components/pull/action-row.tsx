"use client";

import { Copy, Ellipsis, ExternalLink, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { VerdictLine } from "@/components/review/verdict-line";
import { Button, ButtonLink, IconButton } from "@/components/ui/button";
import { copyText } from "@/components/ui/copy-text";
import { Menu, MenuItem } from "@/components/ui/menu";
import { isReviewing } from "@/lib/review/pass";
import { usePull } from "./pull-context";
import { useAskAi } from "./use-ask-ai";

export function ActionRow(): ReactNode {
  const { pull, hrefOf } = usePull();
  const askAi = useAskAi();
  const { pass } = pull;

  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-3 border-b px-4 py-3 sm:px-6">
      {pass?.verdict ? (
        <VerdictLine verdict={pass.verdict} stale={pass.stale} size="lg" />
      ) : (
        <p className="text-muted">
          {!pass && "Not reviewed yet."}
          {pass && (isReviewing(pass.status) ? "A review is running." : "The last review ended without a verdict.")}
        </p>
      )}
      <div className="flex items-center gap-2">
        {!pass && askAi.available && (
          <Button variant="primary" loading={askAi.pending} onClick={askAi.start}>
            <Sparkles aria-hidden />
            Ask AI
          </Button>
        )}
        {pass && <ButtonLink href={hrefOf("review")}>Open review</ButtonLink>}
        <ButtonLink href={pull.htmlUrl} target="_blank" rel="noreferrer">
          View on GitHub
          <ExternalLink aria-hidden className="text-muted" />
        </ButtonLink>
        <Menu
          trigger={
            <IconButton
              icon={Ellipsis}
              label="More actions"
              variant="secondary"
              loading={pass !== null && askAi.pending}
            />
          }
        >
          {askAi.available && (
            <MenuItem icon={Sparkles} onSelect={askAi.start}>
              Ask AI
            </MenuItem>
          )}
          <MenuItem icon={Copy} onSelect={() => copyText(pull.headRef)}>
            Copy branch name
          </MenuItem>
        </Menu>
        {askAi.dialog}
      </div>
    </div>
  );
}
