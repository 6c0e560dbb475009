import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { RelativeTime } from "@/components/ui/relative-time";
import type { HandledRequest } from "@/lib/services/bot/get-bot";

export function RequestsCard({ requests }: { requests: HandledRequest[] }): ReactNode {
  return (
    <Card title="Recent requests" className="p-0">
      {requests.length === 0 && <p className="p-4 text-muted">Nobody has asked the bot for anything yet.</p>}
      <ul className="divide-y">
        {requests.map(({ id, author, pull, url, outcome, at }) => (
          <li key={id} className="flex items-baseline justify-between gap-4 px-4 py-2.5">
            <div className="min-w-0 wrap-anywhere">
              <a href={url} target="_blank" rel="noreferrer" className="link">
                {author} on {pull}
              </a>
              <p className="text-muted">{outcome ?? "Working on it…"}</p>
            </div>
            <RelativeTime date={at} className="text-xs text-muted" />
          </li>
        ))}
      </ul>
    </Card>
  );
}
