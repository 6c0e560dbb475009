import type { AgentName } from "@/lib/review/levels";
import accessibility from "./accessibility.md";
import alone from "./alone.md";
import answer from "./answer.md";
import architect from "./architect.md";
import conversation from "./conversation.md";
import crossCheck from "./cross-check.md";
import engineer from "./engineer.md";
import lead from "./lead.md";
import panel from "./panel.md";
import performance from "./performance.md";
import qa from "./qa.md";
import rank from "./rank.md";
import recheck from "./recheck.md";
import rereview from "./rereview.md";
import review from "./review.md";
import route from "./route.md";
import security from "./security.md";
import weigh from "./weigh.md";

/** What makes each agent differ from the others. */
export const AGENT_BRIEFS: Record<AgentName, string> = {
  qa,
  architect,
  engineer,
  security,
  performance,
  accessibility,
  lead,
};

/** What all agents share, and how each task is done. */
export const SHARED_BRIEFS = {
  panel,
  review,
  alone,
  rereview,
  conversation,
  rank,
  crossCheck,
  recheck,
  answer,
  weigh,
  route,
};
