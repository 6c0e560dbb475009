import { randomBytes } from "node:crypto";
import type { Person } from "@/lib/sample/github/state";
import type { Store } from "@/lib/sample/github/store";

export interface StandInSignIn {
  /** With `appId`, it is that App's, and gives tokens that act as a person. */
  addOAuthClient(callbackUrl: string, appId?: string): Promise<{ clientId: string; clientSecret: string }>;
  /** Replaces whoever has that id or that login, as a rename or a takeover of the name does. */
  setPerson(person: Person): Promise<void>;
}

export function controlSignIn(store: Store): StandInSignIn {
  return {
    async addOAuthClient(callbackUrl, appId) {
      const app = appId ? { id: Number(appId), isPublic: true } : undefined;
      const client = { clientId: randomBytes(10).toString("hex"), clientSecret: randomBytes(20).toString("hex") };
      await store.update((state) => state.oauthClients.push({ ...client, callbackUrl, app, codes: [] }));
      return client;
    },
    setPerson: (person) =>
      store.update((state) => {
        state.people = [...state.people.filter(({ id, login }) => id !== person.id && login !== person.login), person];
      }),
  };
}
