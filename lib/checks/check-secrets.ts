import type { SecretHit } from "@/lib/review/axes/check-report";
import { stableId } from "@/lib/util/stable-id";
import type { Check } from "./check";

/** Covers the files that no reviewer reads too, since a credential file is where a secret is most likely. */
export const checkSecrets: Check = async ({ checkout }) => {
  const [changes, secrets] = await Promise.all([checkout.changes(), checkout.addedSecrets()]);
  const items = secrets.map(({ path, line, rule, confident, digest }): SecretHit => ({
    kind: "secret",
    id: stableId("secret", path, digest),
    path,
    line,
    rule,
    confident,
  }));
  items.sort((a, b) => Number(b.confident) - Number(a.confident));
  return { examined: changes.filter(({ additions }) => additions > 0).length, items, gaps: [] };
};
