import type { Checkout } from "@/lib/ports/checkout";
import { stableId } from "@/lib/util/stable-id";

/** The same while every changed file has the same contents, whatever the commit's own id. */
export async function changeIdOf(checkout: Checkout): Promise<string> {
  const changes = await checkout.changes();
  const files = changes.map(async ({ path }) => `${await checkout.contentId(path, "head")} ${path}`);
  return stableId((await Promise.all(files)).join("\n"));
}
