import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { FixRow } from "@/lib/services/fixes/get-fixes";

const WORDS = {
  commit: {
    sending: "Committing…",
    sent: "Committed to the branch.",
    refused: "It was not committed.",
    link: "See the commit",
  },
  suggestions: {
    sending: "Posting the suggestions…",
    sent: "Posted as suggestions.",
    refused: "The suggestions were not posted.",
    link: "See the suggestions",
  },
};
const TONES = { sending: "info", sent: "success", refused: "danger" } as const;

/** What is left to do with a patch that cannot be committed. */
export function otherWays({ suggestions }: FixRow): string {
  return suggestions ? "You can still download it." : "You can still post it as suggestions, or download it.";
}

/** How each request to send the patch to GitHub stands. */
export function Sendings({ fix }: { fix: FixRow }): ReactNode {
  return (["commit", "suggestions"] as const).map((way) => {
    const sending = fix[way];
    if (!sending) return null;
    const { state, problem, url } = sending;
    const words = WORDS[way];
    return (
      <Notice key={way} tone={TONES[state]}>
        {words[state]} {problem} {state === "refused" && otherWays(fix)}
        {state === "sent" && url && (
          <a href={url} target="_blank" rel="noreferrer" className="link">
            {words.link}
          </a>
        )}
      </Notice>
    );
  });
}
