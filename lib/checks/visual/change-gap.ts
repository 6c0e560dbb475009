import type { Checkout } from "@/lib/ports/checkout";
import type { Gap } from "@/lib/review/axes/check-report";
import { stableId } from "@/lib/util/stable-id";

/**
 * A gap that covers the whole change, since any file may affect how a page looks. Its id derives from the files'
 * contents, because uncommitted work has no stable commit.
 */
export async function gapOverChange(checkout: Checkout, subject: string, text: string): Promise<Gap> {
  const contents = await Promise.all(
    (await checkout.changes()).map(async ({ path, previousPath, modeNote }) =>
      JSON.stringify([path, previousPath, modeNote, await checkout.contentId(path, "head")]),
    ),
  );
  return { id: stableId("visual gap", subject, contents.sort().join()), text };
}
