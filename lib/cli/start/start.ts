import { assertWebIsBuilt, launchWeb, launchWorker } from "./launch";
import { runInstance } from "./run-instance";

export async function start({ open }: { open: boolean }): Promise<void> {
  assertWebIsBuilt();
  await runInstance({ open, launchWeb, launchWorker });
}
