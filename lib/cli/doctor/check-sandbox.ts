import { messageOf } from "@/lib/app-error";
import { openSandbox } from "@/lib/sandbox/open-sandbox";
import type { Outcome } from "./diagnosis";

export async function checkSandbox({ isNeeded }: { isNeeded: boolean }): Promise<Outcome> {
  try {
    await openSandbox({ cacheKey: "doctor" });
    return { state: "ok", detail: "bubblewrap ran a command." };
  } catch (error) {
    return isNeeded
      ? { state: "broken", detail: `${messageOf(error)} Or switch it off under Settings → Repositories.` }
      : { state: "note", detail: `${messageOf(error)} Reviews work without one.` };
  }
}
