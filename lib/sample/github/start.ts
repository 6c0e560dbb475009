import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { RepoRef } from "@/lib/github/types";
import { createApp, type LoggedRequest } from "./app";
import { controlAccounts, type StandInAccounts } from "./control/accounts";
import { controlRepository, createRepository, type NewRepository, type StandInRepository } from "./control/repository";
import { controlSignIn, type StandInSignIn } from "./control/sign-in";
import { createFaults, type Faults } from "./faults";
import { createRateLimiter } from "./rate-limit";
import type { RouteName } from "./routes";
import type { Push } from "./routes/route";
import type { StandInState } from "./state";
import { createStore, type Persistence } from "./store";

export interface StandInOptions {
  /** Holds the bare repositories. Copies that share a `persistence` share this too. */
  reposDir: string;
  persistence?: Persistence;
  /** Where its links to web pages point, since it serves none. Its own address by default. */
  pagesUrl?: string;
}

/** Faults and the request log belong to this copy; everything else is in the state. */
export interface StandInGitHub extends StandInAccounts, StandInSignIn {
  url: string;
  apiUrl: string;
  createRepository(repository: NewRepository): Promise<StandInRepository>;
  /** One that exists already, perhaps made by another copy. */
  repository(ref: RepoRef): StandInRepository;
  injectFault: Faults["inject"];
  releaseFaults(): void;
  /** Stands for the webhook of a `git push`, which may outrun the answer to the push, and here always does. */
  onPush(listener: (push: Push) => unknown): void;
  /** From now on each login, and anonymous callers together, get this many requests an hour. */
  limitRate(perHour: number): void;
  /** Oldest first: all of them, or those to one route. */
  requests(route?: RouteName): LoggedRequest[];
  state(): Promise<StandInState>;
  close(): Promise<void>;
}

/** A GitHub Enterprise Server on a free loopback port, as strict as the real one about what it accepts. */
export async function startStandInGitHub({ reposDir, persistence, pagesUrl }: StandInOptions): Promise<StandInGitHub> {
  const store = createStore(persistence);
  const faults = createFaults();
  const rateLimiter = createRateLimiter();
  const requests: LoggedRequest[] = [];
  const pushListeners: ((push: Push) => unknown)[] = [];
  const app = createApp({ store, faults, rateLimiter, reposDir, requests, pagesUrl, pushListeners });

  // Left to itself, the adapter replaces the global Request and Response, which breaks the Next server around it.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  // Clients close idle connections themselves. If we did, a write could meet a closing one and seem cut.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const site = { store, reposDir, url };

  return {
    ...controlAccounts(store),
    ...controlSignIn(store),
    url,
    apiUrl: `${url}/api/v3`,
    createRepository: (repository) => createRepository(site, repository),
    repository: (ref) => controlRepository(site, ref),
    injectFault: faults.inject,
    releaseFaults: faults.releaseAll,
    onPush: (listener) => void pushListeners.push(listener),
    limitRate: (perHour) => void (rateLimiter.perHour = perHour),
    requests: (route) => requests.filter((request) => !route || request.route === route),
    state: store.read,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
