import type { StepType } from "@/lib/review/graph";
import { checks } from "./checks";
import { consolidate } from "./consolidate";
import { crossCheck } from "./cross-check";
import { fanOut } from "./fan-out";
import { finalize } from "./finalize";
import { open } from "./open";
import { recheck } from "./recheck";
import type { Step } from "./step";

export const STEPS: Record<StepType, Step> = {
  open,
  fan_out: fanOut,
  checks,
  recheck,
  cross_check: crossCheck,
  consolidate,
  finalize,
};
