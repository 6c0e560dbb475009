"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";
import { RelativeTime } from "@/components/ui/relative-time";
import { plural } from "@/lib/review/plural";
import type { BotView } from "@/lib/services/bot/get-bot";

export function EventsCard({ bot: { on, webhook, polling } }: { bot: BotView }): ReactNode {
  const isAdmin = useCan("admin");
  const mayPoll = useCan("review") && on && polling.repositories > 0;
  const poll = useCommand("pollNow", { onSuccess: () => toast("Looking for new mentions and labels") });
  const watched = `${polling.repositories} watched ${polling.repositories === 1 ? "repository" : "repositories"}`;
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
      <dl className="grid grid-cols-[6rem_1fr] gap-x-4 gap-y-1.5">
        <dt className="text-muted">Polling</dt>
        <dd>
          {!on && "Off, as the bot is"}
          {on && polling.repositories === 0 && "Nothing to poll. Add a repository in the inbox."}
          {on && polling.repositories > 0 && `${watched}, every ${plural(polling.seconds, "second")}`}
        </dd>
        <dt className="text-muted">Webhook</dt>
        <dd>
          {webhook.deliveredAt ? (
            <>
              Last delivery <RelativeTime date={webhook.deliveredAt} />
            </>
          ) : webhook.hasSecret ? (
            "Secret saved; no delivery yet"
          ) : (
            "Off"
          )}
        </dd>
      </dl>
      {isAdmin && (
        <Disclosure summary="Set up the webhook by hand">
          <WebhookForm {...webhook} />
        </Disclosure>
      )}
    </Card>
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
        hint={`Enter it on the App’s page, and subscribe to Issue comment, Pull request, Pull request review comment and Pull request review thread.${isPublic ? "" : " github.com cannot reach this address: set CONTROL_CENTER_URL to a public one."}`}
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
