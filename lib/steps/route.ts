import { z } from "zod";
import { routeOpening } from "@/lib/agents/prompts/openings";
import { agentStarter, askAgent } from "@/lib/agents/start-agent";
import { AppError } from "@/lib/app-error";
import { LEAD_DIFF_TOKENS } from "@/lib/review/cost/estimate";
import { LEAD } from "@/lib/review/levels";
import { whole } from "@/lib/review/slices";
import { prepareBriefing } from "./briefing";
import { groupCapacity } from "./pack-groups";
import { promptOf } from "./prompt-of";
import type { Step } from "./step";

const MAX_TURNS = 5;

/** With no answer the run fails: a default would send a change down the mildest route unread. */
export const route: Step = async (context) => {
  const { store, settings, step } = context;
  const plan = await store.plan();
  const [briefing, prompt, model] = await Promise.all([
    prepareBriefing(context, settings, plan),
    promptOf(context),
    context.modelFor(LEAD),
  ]);
  const change = briefing.describeParts(
    plan.cohorts.flatMap(({ paths }) => paths),
    (file) => [whole(file)],
    Math.min(groupCapacity(model), LEAD_DIFF_TOKENS),
  );
  const routes = step.routes ?? {};
  const { answer, failure } = await askAgent(
    await agentStarter(context),
    {
      agent: LEAD,
      assignment: { task: "route" },
      opening: routeOpening(settings, change, routes, prompt),
      tools: briefing.readTools,
      maxTurns: MAX_TURNS,
    },
    {
      name: "choose_route",
      description: "Choose one route, which ends your work.",
      schema: z.object({
        route: z.enum(Object.keys(routes)),
        reason: z.string().trim().max(1_000).describe("One sentence."),
      }),
    },
  );
  if (answer === null) throw new AppError("upstream", `No route was chosen. ${failure}`);
  return { output: answer.route, text: `${answer.route}. ${answer.reason}` };
};
