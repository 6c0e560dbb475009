import { decryptSecret } from "@/lib/config/cipher";
import { withConnection } from "./connect";

const CIPHERS = `
  SELECT cipher FROM (
    SELECT "secretCipher" FROM "Connection" UNION ALL SELECT "secretCipher" FROM "SignInClient"
    UNION ALL SELECT "chatUrlCipher" FROM "Workspace" UNION ALL SELECT "webhookSecretCipher" FROM "Bot"
    UNION ALL SELECT "tokenCipher" FROM "GitHubLink"
  ) AS saved (cipher) WHERE cipher IS NOT NULL`;

/** What to tell the operator when the current key does not open every saved credential; otherwise null. */
export async function wrongSecretWarning(url: string): Promise<string | null> {
  const { rows } = await withConnection(url, (client) => client.query<{ cipher: string }>(CIPHERS));
  const closed = rows.filter(({ cipher }) => !opens(cipher)).length;
  if (closed === 0) return null;
  return `The current key cannot decrypt ${closed} of ${rows.length} saved credentials. Restore the earlier CONTROL_CENTER_SECRET (or the \`secret\` file in the data folder) and start again, or enter them again in Settings.`;
}

function opens(cipher: string): boolean {
  try {
    decryptSecret(cipher);
    return true;
  } catch {
    return false;
  }
}
