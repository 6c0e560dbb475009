import { hasPass, type RunPorts } from "@/lib/ports/ports";
import type { StepType } from "@/lib/review/graph";
import { checks } from "./checks";
import { consolidate } from "./consolidate";
import { crossCheck } from "./cross-check";
import { fanOut } from "./fan-out";
import { finalize } from "./finalize";
import { open } from "./open";
import { recheck } from "./recheck";
import { reviewer } from "./reviewer";
import { route } from "./route";
import { approval, comment, publish } from "./speak";
import type { RunStepContext, Step, StepPlace, StepResult } from "./step";

/** These need no pull request. Like the jury, they are loaded on first use, so that a plain review starts fast. */
const RUN_STEPS = {
  coder: async (context) => (await import("./coder")).coder(context),
  inspect: async (context) => (await import("./evolution")).inspect(context),
  engineer: async (context) => (await import("./evolution")).engineer(context),
  case_review: async (context) => (await import("./evolution")).caseReview(context),
} satisfies Partial<Record<StepType, Step<RunStepContext>>>;

const PASS_STEPS: Record<Exclude<StepType, keyof typeof RUN_STEPS>, Step> = {
  open,
  route,
  fan_out: fanOut,
  reviewer,
  checks,
  recheck,
  cross_check: crossCheck,
  consolidate,
  finalize,
  jury: async (context) => (await import("./jury")).jury(context),
  approval,
  comment,
  publish,
};

function needsNoPass(type: StepType): type is keyof typeof RUN_STEPS {
  return type in RUN_STEPS;
}

/** After a coder's dry run there is no pull request, so the steps that need one are skipped. */
export async function runStep(ports: RunPorts, place: StepPlace): Promise<StepResult> {
  const { type } = place.step;
  if (needsNoPass(type)) return RUN_STEPS[type]({ ...ports, ...place });
  return hasPass(ports) ? PASS_STEPS[type]({ ...ports, ...place }) : "skipped";
}
