"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useCan, useSetupIsFixed } from "@/components/shell/viewer";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";

export function ChatCard(): ReactNode {
  const webhook = useAppQuery("getChatWebhook", {});
  const { saved = false, problem } = webhook.data ?? {};
  const isAdmin = useCan("admin");
  if (useSetupIsFixed()) return null;
  return (
    <Card
      title="Chat webhook"
      description="One message for each review that ends, with the pull request’s title and the verdict, to Slack or anything that takes its format."
      action={<Badge tone={saved ? "success" : "neutral"}>{saved ? "On" : "Off"}</Badge>}
      className="flex flex-col gap-4"
    >
      <QueryError query={webhook} />
      {problem && (
        <Notice tone="warning" title="The last message did not arrive">
          {problem}
        </Notice>
      )}
      {isAdmin ? <ChatForm saved={saved} /> : <p className="text-muted">Only an admin can change this.</p>}
    </Card>
  );
}

function ChatForm({ saved }: { saved: boolean }): ReactNode {
  const [url, setUrl] = useState("");
  const [error, setError] = useState<string | null>(null);
  const failing = { toastErrors: false, onError: ({ message }: Error) => setError(message) };
  function succeed(message: string): void {
    setError(null);
    toast.success(message, { id: "chat" });
  }
  const test = useCommand("testChatWebhook", {
    ...failing,
    onSuccess: () => succeed("The test message was delivered"),
  });
  const save = useCommand("saveChatWebhook", {
    ...failing,
    onSuccess(_, input) {
      setUrl("");
      succeed(input.url === null ? "Webhook removed" : "Webhook saved");
    },
  });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ url });
      }}
    >
      <Field label="Webhook URL" hint="It is stored encrypted, and not shown again." error={error}>
        <Input
          {...VERBATIM}
          placeholder={saved ? "Saved. Enter another to replace it." : "https://hooks.slack.com/services/…"}
          value={url}
          onChange={(event) => setUrl(event.target.value)}
        />
      </Field>
      <div className="flex gap-2">
        <Button type="submit" variant="primary" loading={save.isPending}>
          Save
        </Button>
        <Button loading={test.isPending} onClick={() => test.mutate({ url: url.trim() || undefined })}>
          Test
        </Button>
        {saved && (
          <Button variant="ghost" className="ml-auto" onClick={() => save.mutate({ url: null })}>
            Remove
          </Button>
        )}
      </div>
    </form>
  );
}
