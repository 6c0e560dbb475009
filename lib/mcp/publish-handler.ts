import { AppError } from "@/lib/app-error";
import type { PublicationView } from "@/lib/services/publishing/get-publication";
import { invoke } from "@/lib/services/registry";
import type { Handler } from "./handler";
import { statusJson } from "./review-json";
import { waitUntil } from "./wait-until";

/** Below the minute after which many clients give up on a call. */
const WAIT_SECONDS = 45;

const STILL_SENDING = "GitHub has not confirmed the review yet. Call again to wait on; it will not be sent twice.";
const NOTHING_NEW = "This review was published before and there is no news, so nothing was sent.";

export const publishReview: Handler<"publish_review_to_github"> = async (caller, args, signal) => {
  const { space_id: spaceId, selection, approve_on_ship: approveOnShip } = args;
  const { pass } = await invoke(caller, "getSpace", { spaceId });
  const { started, publicationId, loweredBecause } = await invoke(caller, "publishSelection", {
    passId: pass.id,
    selection,
    approveOnShip,
  });

  const read = (): Promise<PublicationView> => invoke(caller, "getPublication", { publicationId });
  const hasEnded = async (): Promise<boolean> => (await read()).status !== "sending";
  await waitUntil(hasEnded, { workspaceId: caller.workspaceId, seconds: WAIT_SECONDS, signal });

  const publication = await read();
  const space = await invoke(caller, "getSpace", { spaceId });
  if (publication.status === "sending") return { status: "sending", notes: [STILL_SENDING], ...statusJson(space) };
  if (publication.status !== "published") {
    throw new AppError(
      "conflict",
      `Publishing did not finish (${publication.status}). ${space.pass.problem ?? "Call again."}`,
    );
  }
  return {
    status: started ? "published" : "already_published",
    review_url: publication.url,
    event: publication.event,
    published_node_ids: publication.findingIds,
    held_back_node_ids: publication.heldBackIds,
    notes: [...(started ? loweredBecause : [NOTHING_NEW]), ...publication.notices],
    ...statusJson(space),
  };
};
