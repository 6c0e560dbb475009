import { setTimeout as sleep } from "node:timers/promises";
import { logger } from "@/lib/config/logger";
import { CHANGES_CHANNEL, PROGRESS_CHANNEL } from "./announce";
import { withConnection } from "./connect";
import { databaseUrl } from "./url";

const RECONNECT_MS = 1000;

export type Change = "changed" | "progress";

/** Hears `announce` and `announceProgress` from every process, over one connection that lasts as long as this process. */
export class ChangeFeed {
  private readonly subscribers = new Set<{ workspaceId: string; onChange(change: Change): void }>();

  constructor(private readonly url: string) {
    void this.stayConnected();
  }

  /** Returns the function that ends the subscription. */
  subscribe(workspaceId: string, onChange: (change: Change) => void): () => void {
    const subscriber = { workspaceId, onChange };
    this.subscribers.add(subscriber);
    return () => void this.subscribers.delete(subscriber);
  }

  private async stayConnected(): Promise<never> {
    for (;;) {
      await this.listenUntilLost().catch((err: unknown) => logger.warn({ err }, "Live updates are interrupted"));
      await sleep(RECONNECT_MS, undefined, { ref: false });
    }
  }

  private listenUntilLost(): Promise<void> {
    return withConnection(this.url, async (client) => {
      const lost = new Promise((resolve) => client.once("end", resolve));
      client.on("notification", ({ channel, payload }) => {
        const change = channel === PROGRESS_CHANNEL ? "progress" : "changed";
        for (const subscriber of this.subscribers) if (subscriber.workspaceId === payload) subscriber.onChange(change);
      });
      await client.query(`LISTEN ${CHANGES_CHANNEL}; LISTEN ${PROGRESS_CHANNEL}`);
      // Anything may have changed while nobody was listening.
      for (const subscriber of this.subscribers) subscriber.onChange("changed");
      await lost;
    });
  }
}

const shared = globalThis as { controlCenterChangeFeed?: ChangeFeed };

export function changeFeed(): ChangeFeed {
  return (shared.controlCenterChangeFeed ??= new ChangeFeed(databaseUrl()));
}
