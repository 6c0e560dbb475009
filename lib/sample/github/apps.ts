import { generateKeyPair } from "node:crypto";
import { promisify } from "node:util";
import { nextId, type App, type StandInState } from "./state";

/** Its key is PKCS#1, as GitHub hands it out. */
export async function registerApp(
  state: StandInState,
  app: Omit<App, "id" | "publicKey" | "installationId">,
): Promise<{ id: number; privateKey: string }> {
  const { publicKey, privateKey } = await promisify(generateKeyPair)("rsa", {
    modulusLength: 2048,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs1", format: "pem" },
  });
  const id = nextId(state);
  state.apps.push({ ...app, id, publicKey, installationId: nextId(state) });
  return { id, privateKey };
}
