import { AppError } from "@/lib/app-error";
import type { Outlet } from "@/lib/ports/outlet";
import type { RunPorts } from "@/lib/ports/ports";
import type { Step } from "./step";

export function outletOf({ outlet }: RunPorts): Outlet {
  if (!outlet) throw new AppError("not_configured", "This run cannot write to GitHub.");
  return outlet;
}

export const approval: Step = async () => "waiting";

export const comment: Step = async (context) => ({
  text: await outletOf(context).comment(context.node, context.step.body ?? "", context.signal),
});

export const publish: Step = async (context) => ({ text: await outletOf(context).publish(context.signal) });
