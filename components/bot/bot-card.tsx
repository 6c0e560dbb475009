"use client";

import { Fragment, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import type { BotView } from "@/lib/services/bot/get-bot";

export function BotCard({ bot }: { bot: BotView }): ReactNode {
  const handle = bot.handle ?? "@bot";
  const usage = [
    [`${handle} review`, "Starts a review; add light, balanced or thorough. So does the ai-review label."],
    [`${handle} why …?`, "Answers from the code and the published findings, 20 times per pull request a day."],
    [`${handle} dismiss`, "In a finding’s thread, dismisses it. A reason may follow."],
  ];
  return (
    <Card
      title="Bot"
      description="Findings and verdicts still reach GitHub only when a person publishes them."
      className="flex flex-col gap-4"
    >
      {bot.problems.map((problem) => (
        <Notice key={problem} tone="warning">
          {problem}
        </Notice>
      ))}
      <Part part="bot" on={bot.on} label="Answer mentions and the label">
        <p>For people with write permission on the repository.</p>
        <dl className="mt-2 grid gap-x-4 gap-y-1 sm:grid-cols-[auto_1fr]">
          {usage.map(([words, effect]) => (
            <Fragment key={words}>
              <dt className="font-mono text-xs/5 wrap-anywhere text-fg">{words}</dt>
              <dd>{effect}</dd>
            </Fragment>
          ))}
        </dl>
        {bot.on && !bot.appUrl && (
          <Notice tone="warning" className="mt-3 text-fg">
            With a token, the bot takes every mention of {handle} as meant for it, and ignores that account’s own
            comments. Use an App, or an account that nobody works under.
          </Notice>
        )}
      </Part>
      <Part part="checkRun" on={bot.checkRun} label="Report a check run">
        Shows progress, then the published verdict; only Ship passes. Require “Control Center” in branch protection.
        Needs an App.
      </Part>
    </Card>
  );
}

interface PartProps {
  part: "bot" | "checkRun";
  on: boolean;
  label: string;
  children: ReactNode;
}

function Part({ part, on, label, children }: PartProps): ReactNode {
  const isAdmin = useCan("admin");
  const change = useCommand("switchBot", { toastErrors: false });
  return (
    <div>
      <Switch
        label={<span className="font-medium">{label}</span>}
        checked={change.isPending ? change.variables.on : on}
        disabled={!isAdmin}
        onCheckedChange={(on) => change.mutate({ part, on })}
      />
      <div className="pl-9 text-muted">{children}</div>
      {change.error && (
        <Notice tone="danger" className="mt-2 ml-9">
          {change.error.message}
        </Notice>
      )}
    </div>
  );
}
