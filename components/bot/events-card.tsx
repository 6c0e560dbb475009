"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useCommand } from "@/components/data/use-command";
import { SlowedPolling } from "@/components/inbox/slowed-polling";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { FactList } from "@/components/ui/fact-list";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";
import { RelativeTime } from "@/components/ui/relative-time";
import type { BotView } from "@/lib/services/bot/get-bot";
import { plural } from "@/lib/util/format";

export function EventsCard({ bot: { on, webhook, polling } }: { bot: BotView }): ReactNode {
  const isAdmin = useCan("admin");
  const mayPoll = useCan("review") && on && polling.repositories > 0;
  const poll = useCommand("pollNow", { onSuccess: () => toast("Looking for new mentions and labels") });

  return (
    <Card
      title="Events"
      description="A webhook is quicker; polling needs no public address. What arrives both ways is handled once."
      action={
        mayPoll && (
          <Button size="sm" loading={poll.isPending} onClick={() => poll.mutate({})}>
            Poll now
          </Button>
        )
      }
      className="flex flex-col gap-4"
    >
      <FactList
        facts={[
          ["Polling", pollingState(on, polling)],
          ["Webhook", webhookState(webhook)],
        ]}
      />
      {on && <SlowedPolling polled={[polling]} />}
      {isAdmin && (
        <Disclosure summary="Set up the webhook by hand">
          <WebhookForm {...webhook} />
        </Disclosure>
      )}
    </Card>
  );
}

function pollingState(on: boolean, { repositories, seconds }: BotView["polling"]): string {
  if (!on) return "Off while the bot is off";
  if (repositories === 0) return "Nothing to poll. Add a repository in the inbox.";
  return `${plural(repositories, "watched repository", "watched repositories")}, every ${plural(seconds, "second")}`;
}

function webhookState({ deliveredAt, hasSecret }: BotView["webhook"]): ReactNode {
  if (!deliveredAt) return hasSecret ? "Secret saved; no delivery yet" : "Off";
  return (
    <>
      Last delivery <RelativeTime date={deliveredAt} />
    </>
  );
}

function WebhookForm({ url, isPublic, hasSecret }: BotView["webhook"]): ReactNode {
  const [secret, setSecret] = useState("");
  const save = useCommand("setWebhookSecret", {
    toastErrors: false,
    onSuccess: (_result, saved) => {
      setSecret("");
      toast.success(saved.secret ? "Webhook secret saved" : "Webhook secret removed");
    },
  });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ secret });
      }}
    >
      <Field
        label="Webhook URL"
        hint={`Enter it on the App’s page, and subscribe to Issue comment, Pull request, Pull request review, Pull request review comment and Pull request review thread.${isPublic ? "" : " github.com cannot reach this address: set CONTROL_CENTER_URL to a public one."}`}
      >
        <Input readOnly value={url} className="font-mono" onFocus={(event) => event.target.select()} />
      </Field>
      <Field label="Webhook secret" hint="The same as on the App’s page." error={save.error?.message}>
        <div className="flex gap-2">
          <Input {...VERBATIM} type="password" value={secret} onChange={(event) => setSecret(event.target.value)} />
          <Button type="submit" loading={save.isPending}>
            Save secret
          </Button>
          {hasSecret && (
            <Button variant="ghost" onClick={() => save.mutate({ secret: null })}>
              Remove
            </Button>
          )}
        </div>
      </Field>
    </form>
  );
}
