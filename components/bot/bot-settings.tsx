"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { FixedSetupNotice } from "@/components/settings/fixed-setup-notice";
import { useSetupIsFixed } from "@/components/shell/viewer";
import { QueryError } from "@/components/ui/query-error";
import { AppCard } from "./app-card";
import { BotCard } from "./bot-card";
import { EventsCard } from "./events-card";
import { RequestsCard } from "./requests-card";

export function BotSettings(): ReactNode {
  const bot = useAppQuery("getBot", {});
  const connections = useAppQuery("getConnections", {});
  if (useSetupIsFixed()) return <FixedSetupNotice page="bot" />;
  return (
    <>
      <QueryError query={bot} />
      <QueryError query={connections} />
      {bot.data && connections.data && (
        <>
          <AppCard bot={bot.data} connection={connections.data.gitHub} />
          <BotCard bot={bot.data} />
          <EventsCard bot={bot.data} />
          {(bot.data.on || bot.data.recent.length > 0) && <RequestsCard requests={bot.data.recent} />}
        </>
      )}
    </>
  );
}
