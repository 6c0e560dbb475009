import { GoogleAuth, JWT, type AuthClient } from "google-auth-library";
import { z } from "zod";
import { httpFetch } from "@/lib/network/http-fetch";
import { ModelError } from "@/lib/ports/model";
import { parseJson } from "@/lib/util/parse-json";

const GOOGLE_SCOPE = "https://www.googleapis.com/auth/cloud-platform";

/** Google's other kinds of credential file can name a file to read or a program to run, so no other is taken. */
const serviceAccountSchema = z.object({
  client_email: z.string(),
  private_key: z.string(),
  private_key_id: z.string().optional(),
});

/** With a service account's key, or, for null, with what Google's library finds on this machine. */
export async function googleClient(key: string | null): Promise<AuthClient> {
  const transporterOptions = { fetchImplementation: httpFetch };
  if (key === null) {
    return new GoogleAuth({ scopes: GOOGLE_SCOPE, clientOptions: { transporterOptions } })
      .getClient()
      .catch((error: Error) => {
        throw new ModelError("auth", `This machine has no Google Cloud credentials. ${error.message}`);
      });
  }
  const account = serviceAccountSchema.safeParse(parseJson(key)).data;
  if (!account) throw new ModelError("auth", "This is not a service account's key. Paste its whole JSON file.");
  const { client_email: email, private_key: privateKey, private_key_id: keyId } = account;
  const client = new JWT({ email, key: privateKey, keyId, scopes: GOOGLE_SCOPE, transporterOptions });
  // It then signs its own tokens, as Google's client libraries do, and asks no token server.
  client.useJWTAccessWithScope = true;
  return client;
}
