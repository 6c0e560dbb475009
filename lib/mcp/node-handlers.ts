import { AppError } from "@/lib/app-error";
import { findingWith, type Finding } from "@/lib/review/finding";
import { findingJsonAmong } from "@/lib/review/report/json-report";
import { invoke } from "@/lib/services/registry";
import type { SpaceView } from "@/lib/services/reviews/get-space";
import type { Caller } from "@/lib/services/use-case";
import type { Json } from "./create-server";
import type { Handler } from "./handler";
import { statusJson } from "./review-json";

function nodeIn({ assessment }: SpaceView, nodeId: string): Finding {
  const node = findingWith(assessment?.findings ?? [], nodeId);
  if (!node)
    throw new AppError("not_found", "There is no such finding in this review. list_review_nodes gives the ids.");
  return node;
}

async function nodeAnswer(caller: Caller, spaceId: string, nodeId: string): Promise<Json> {
  const space = await invoke(caller, "getSpace", { spaceId });
  const node = nodeIn(space, nodeId);
  return { node_id: node.id, node: findingJsonAmong(space.assessment?.findings ?? [])(node), ...statusJson(space) };
}

export const listNodes: Handler<"list_review_nodes"> = async (caller, { space_id, kind, status, cursor, limit }) => {
  const space = await invoke(caller, "getSpace", { spaceId: space_id });
  const all = space.assessment?.findings ?? [];
  const matches = (node: Finding): boolean => (!kind || node.kind === kind) && (!status || node.status === status);
  // The cursor is a place among all findings, so that triaging one page does not shift the next.
  const start = cursor ? all.findIndex(({ filings }) => filings.some(({ id }) => id === cursor)) : 0;
  if (start < 0) throw new AppError("invalid", "That cursor is not from this review. List again without one.");
  const rest = all.slice(start).filter(matches);
  return {
    nodes: rest.slice(0, limit).map(findingJsonAmong(all)),
    total: all.filter(matches).length,
    next_cursor: rest[limit]?.id ?? null,
    ...statusJson(space),
  };
};

export const addNode: Handler<"add_review_node"> = async (caller, { space_id: spaceId, ...filing }) => {
  const { pass } = await invoke(caller, "getSpace", { spaceId });
  const { findingId, result } = await invoke(caller, "fileFinding", { passId: pass.id, filing });
  return { result, ...(await nodeAnswer(caller, spaceId, findingId)) };
};

export function judgeNode(stance: "confirm" | "dispute"): Handler<"confirm_review_node" | "dispute_review_node"> {
  return async (caller, { space_id: spaceId, node_id, reason }) => {
    const space = await invoke(caller, "getSpace", { spaceId });
    const findingId = nodeIn(space, node_id).id;
    await invoke(caller, "giveOpinion", { passId: space.pass.id, findingId, stance, reason });
    return nodeAnswer(caller, spaceId, findingId);
  };
}

export function closeNode(type: "dismiss" | "resolve"): Handler<"dismiss_review_node" | "resolve_review_node"> {
  return async (caller, { space_id: spaceId, node_id, reason }) => {
    const space = await invoke(caller, "getSpace", { spaceId });
    const findingId = nodeIn(space, node_id).id;
    await invoke(caller, "triageReview", { passId: space.pass.id, steps: [{ type, findingId }], note: reason });
    return nodeAnswer(caller, spaceId, findingId);
  };
}
