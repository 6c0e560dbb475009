import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { logger } from "@/lib/config/logger";
import { ANYTHING, parseChange, type Change } from "@/lib/review/workspace-change";
import { CHANGES_CHANNEL } from "./announce";
import { withConnection } from "./connect";
import { databaseUrl } from "./url";

const RECONNECT_MS = 1000;

/** Hears `announce` and `announceProgress` from every process, over one connection that lasts as long as this process. */
export class ChangeFeed {
  private readonly subscribers = new Set<{ workspaceId: string; onChange(change: Change): void }>();
  /** What the present connection has heard, as a count for each workspace. Null while there is none. */
  private heard: { id: string; counts: Map<string, number> } | null = null;

  constructor(private readonly url: string) {
    void this.stayConnected();
  }

  /** Returns the function that ends the subscription. */
  subscribe(workspaceId: string, onChange: (change: Change) => void): () => void {
    const subscriber = { workspaceId, onChange };
    this.subscribers.add(subscriber);
    return () => void this.subscribers.delete(subscriber);
  }

  /** Stays the same for as long as nothing changes in the workspace. Null when that cannot be known. */
  positionOf(workspaceId: string): string | null {
    return this.heard && `${this.heard.id}.${this.heard.counts.get(workspaceId) ?? 0}`;
  }

  private async stayConnected(): Promise<never> {
    for (;;) {
      await this.listenUntilLost().catch((err: unknown) => logger.warn({ err }, "Live updates are interrupted"));
      this.heard = null;
      await sleep(RECONNECT_MS, undefined, { ref: false });
    }
  }

  private listenUntilLost(): Promise<void> {
    return withConnection(this.url, async (client) => {
      const lost = new Promise((resolve) => client.once("end", resolve));
      const counts = new Map<string, number>();
      client.on("notification", ({ payload = "" }) => {
        const [id = ""] = payload.split(" ", 1);
        counts.set(id, (counts.get(id) ?? 0) + 1);
        const change = parseChange(payload.slice(id.length));
        for (const subscriber of this.subscribers) if (subscriber.workspaceId === id) subscriber.onChange(change);
      });
      await client.query(`LISTEN ${CHANGES_CHANNEL}`);
      this.heard = { id: randomUUID(), counts };
      // Anything may have changed while nobody was listening.
      for (const subscriber of this.subscribers) subscriber.onChange(ANYTHING);
      await lost;
    });
  }
}

const shared = globalThis as { controlCenterChangeFeed?: ChangeFeed };

export function changeFeed(): ChangeFeed {
  return (shared.controlCenterChangeFeed ??= new ChangeFeed(databaseUrl()));
}
