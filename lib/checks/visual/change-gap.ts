import { stableId } from "@/lib/agents/stable-id";
import type { Checkout } from "@/lib/ports/checkout";
import type { Gap } from "@/lib/review/axes/check-report";

/** Any changed file may change what a page looks like. Contents name the gap, as uncommitted work has no lasting commit. */
export async function gapOverChange(checkout: Checkout, subject: string, text: string): Promise<Gap> {
  const contents = await Promise.all(
    (await checkout.changes()).map(async ({ path, previousPath, modeNote }) =>
      JSON.stringify([path, previousPath, modeNote, await checkout.contentId(path, "head")]),
    ),
  );
  return { id: stableId("visual gap", subject, contents.sort().join()), text };
}
