"use client";

import type { ReactNode } from "react";
import { useSetupIsFixed } from "@/components/shell/viewer";
import { Notice } from "@/components/ui/notice";

const REASONS = {
  agents: { title: "The sample’s model is fixed", text: "Every agent runs on the script, whatever its brief says." },
  bot: { title: "The sample has no bot", text: "Set one up in your own workspace." },
  connections: {
    title: "The sample’s connections are fixed",
    text: "It talks only to the bundled stand-in for GitHub and to the scripted model. Connect real ones in your own workspace.",
  },
  members: { title: "The sample is yours alone", text: "Invite people to a workspace of your own." },
};

/** Says why a settings page leaves out its controls. It shows only where the setup is fixed. */
export function FixedSetupNotice({ page }: { page: keyof typeof REASONS }): ReactNode {
  const { title, text } = REASONS[page];
  return useSetupIsFixed() && <Notice title={title}>{text}</Notice>;
}
