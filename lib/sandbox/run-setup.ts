import { appendFileSync } from "node:fs";
import { AppError } from "@/lib/app-error";
import { env } from "@/lib/config/env";
import type { Checkout } from "@/lib/ports/checkout";
import { describeFailure } from "./describe-failure";
import { openEgress } from "./egress/open-egress";
import { execute } from "./execute";
import type { HostView } from "./host-view";
import { addLayer, withInputFolder } from "./input-folder";
import { sandboxLimits } from "./limits";
import { SETUP_SCRIPT } from "./scripts";

export interface Setup {
  checkout: Checkout;
  command: string;
  view: HostView;
  /** The file that gets what the command leaves. */
  archive: string;
}

/** The only run that has network access, so it must never run the change's own code. */
export function runSetup({ checkout, command, view, archive }: Setup, signal: AbortSignal): Promise<void> {
  const limits = { ...sandboxLimits(), seconds: env("CONTROL_CENTER_SANDBOX_SETUP_SECONDS") };
  const variables = Object.fromEntries(
    env("CONTROL_CENTER_SANDBOX_SETUP_ENV").flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
  );
  // An archive's headers make it larger than its files.
  const product = { maxBytes: limits.diskBytes * 2, write: (chunk: Buffer) => appendFileSync(archive, chunk) };
  return withInputFolder(async (input) => {
    await addLayer(input, "tree", (folder) => checkout.exportTree("base", folder));
    const network = await openEgress(input, variables);
    const args = [command, ...network.handOver];
    const outcome = await execute(
      { view, limits, input, network, script: SETUP_SCRIPT, args, variables, product },
      signal,
    );
    if (outcome.exitCode !== 0 || !outcome.finished) {
      throw new AppError("upstream", `The setup command of .control-center.yml ${describeFailure(outcome)}`);
    }
  });
}
