import { AppError } from "@/lib/app-error";
import type { HostWriter } from "@/lib/ports/host-writer";
import type { RunPorts } from "@/lib/ports/ports";
import type { Step } from "./step";

export function hostWriterOf({ hostWriter }: RunPorts): HostWriter {
  if (!hostWriter) throw new AppError("not_configured", "This run cannot write to GitHub.");
  return hostWriter;
}

export const approval: Step = async () => "waiting";

export const comment: Step = async (context) => ({
  text: await hostWriterOf(context).comment(context.node, context.step.body ?? "", context.signal),
});

export const publish: Step = async (context) => ({ text: await hostWriterOf(context).publish(context.signal) });
