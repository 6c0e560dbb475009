"use client";

import { Check, ExternalLink } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/viewer";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import type { BotView } from "@/lib/services/bot/get-bot";
import type { Connections } from "@/lib/services/connections/get-connections";
import { CreateAppForm } from "./create-app-form";

const BY_HAND = "If GitHub did create the App, generate a private key on its page, and enter that under Connections.";

export function AppCard({ bot, connection }: { bot: BotView; connection: Connections["gitHub"] }): ReactNode {
  const isAdmin = useCan("admin");
  const returned = useSearchParams().get("app");
  const isApp = connection.settings?.kind === "app";
  const form = <CreateAppForm connection={connection} bot={bot} />;
  return (
    <Card
      title="GitHub App"
      description="Gives reviews and the bot an identity of their own, with access only where you install it."
      action={isApp ? <Badge icon={Check}>Connected</Badge> : <Badge>No App</Badge>}
      className="flex flex-col gap-4"
    >
      {returned === "created" && isApp && (
        <Notice tone="success" title="The App is created">
          One step is left: install it on the repositories to review.
        </Notice>
      )}
      {returned === "stale" && (
        <Notice tone="danger" title="That link has expired, was already used, or is someone else’s">
          Nothing was changed. {BY_HAND}
        </Notice>
      )}
      {returned === "failed" && (
        <Notice tone="danger" title="GitHub did not hand over the App">
          Nothing was changed. {BY_HAND}
        </Notice>
      )}
      {isApp && (
        <div className="flex flex-wrap items-center justify-between gap-3">
          <p>
            This workspace posts as{" "}
            <span className="font-medium">{bot.appUrl ? bot.handle : `App ${connection.settings?.appId}`}</span>.
          </p>
          {bot.appUrl && (
            <ButtonLink
              href={`${bot.appUrl}/installations/new`}
              target="_blank"
              variant={returned === "created" ? "primary" : "secondary"}
            >
              Install on repositories <ExternalLink aria-hidden />
            </ButtonLink>
          )}
        </div>
      )}
      {bot.signIn === "this_app" && (
        <p className="text-muted">
          People whom you invite can sign in with GitHub through this App. While it is private, GitHub lets in only its
          owner
          {bot.appOwner && `, ${bot.appOwner},`} or that organization’s members. For anyone else, make it public under{" "}
          <em>Advanced</em> in its settings on GitHub.
        </p>
      )}
      {isAdmin && (isApp ? <Disclosure summary="Replace it with a new App">{form}</Disclosure> : form)}
      {!isAdmin && <p className="text-muted">Only an admin can change this.</p>}
    </Card>
  );
}
