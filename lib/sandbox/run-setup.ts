import { appendFileSync } from "node:fs";
import { AppError } from "@/lib/app-error";
import { env } from "@/lib/config/env";
import type { Checkout } from "@/lib/ports/checkout";
import type { Install } from "@/lib/ports/sandbox";
import { describeFailure, HOW_TO_ADD_A_TOOL, outputTail } from "./describe-failure";
import { openEgress } from "./egress/open-egress";
import { execute, type Execution } from "./execute";
import type { HostView } from "./host-view";
import { removeOwnScripts } from "./infer/manifest";
import { addLayer, withInputFolder } from "./input-folder";
import { sandboxLimits } from "./limits";
import { SETUP_SCRIPT } from "./scripts";

const NO_SUCH_PROGRAM = 127;

export interface Setup extends Install, Pick<Execution, "onOutput"> {
  checkout: Checkout;
  view: HostView;
  /** The file that gets what the command leaves. */
  archive: string;
}

/** The only run that has network access, so it must never run the change's own code. */
export function runSetup(
  { checkout, command, files, view, archive, onOutput }: Setup,
  signal: AbortSignal,
): Promise<void> {
  const limits = { ...sandboxLimits(), seconds: env("CONTROL_CENTER_SANDBOX_SETUP_SECONDS") };
  const variables = Object.fromEntries(
    env("CONTROL_CENTER_SANDBOX_SETUP_ENV").flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
  );
  // An archive's headers make it larger than its files.
  const product = { maxBytes: limits.diskBytes * 2, write: (chunk: Buffer) => appendFileSync(archive, chunk) };
  onOutput?.("");
  return withInputFolder(async (input) => {
    await addLayer(input, "tree", async (folder) => {
      await checkout.exportTree("base", folder, files ?? undefined);
      for (const file of files ?? [])
        if (/(^|\/)package\.json$/.test(file)) await removeOwnScripts(`${folder}/${file}`);
    });
    const network = await openEgress(input, variables);
    const args = [command, ...network.handOver];
    const outcome = await execute(
      { view, limits, input, network, script: SETUP_SCRIPT, args, variables, product, onOutput },
      signal,
    );
    if (outcome.exitCode === NO_SUCH_PROGRAM) {
      const cause = `The setup command needs a program that is not in the sandbox. ${HOW_TO_ADD_A_TOOL}`;
      throw new AppError("not_configured", cause + outputTail(outcome.output));
    }
    if (outcome.exitCode !== 0 || !outcome.finished) {
      throw new AppError("upstream", `The setup command ${describeFailure(outcome)}`);
    }
  });
}
