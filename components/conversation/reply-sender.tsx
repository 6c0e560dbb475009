"use client";

import type { ReactNode } from "react";
import type { Output } from "@/components/data/types";
import { useAppQuery } from "@/components/data/use-app-query";
import { useSetPostAsMe } from "@/components/github-link/use-post-as-me";
import { useViewer } from "@/components/shell/viewer";
import { SegmentedControl } from "@/components/ui/segmented-control";

const SENDERS = [
  { value: "workspace", label: "As the workspace" },
  { value: "me", label: "As me" },
] as const;

/** Says as whom a reply is posted, and lets the person choose. */
export function ReplySender({ link }: { link: Output<"getGitHubLink"> }): ReactNode {
  const { name } = useViewer();
  const connection = useAppQuery("getConnectionLogin", {}, { live: false, enabled: !link.asMe }).data;
  const setAsMe = useSetPostAsMe();
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      {!link.unavailable && (
        <SegmentedControl
          label="Post"
          value={link.asMe ? "me" : "workspace"}
          options={SENDERS}
          onChange={(sender) => setAsMe(sender === "me")}
        />
      )}
      <p className="min-w-0 text-xs/4.5 wrap-anywhere text-muted">
        {link.asMe
          ? `Posts as ${link.login ? `@${link.login}` : "you"}.`
          : `Posts as ${connection ? `@${connection}` : "the workspace’s connection"}, quoting ${name}. Mentions do not notify.`}
      </p>
    </div>
  );
}
