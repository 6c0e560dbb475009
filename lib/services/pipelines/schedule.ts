import { Cron } from "croner";
import { AppError, messageOf } from "@/lib/app-error";
import type { TriggerRule } from "@/lib/review/pipelines/trigger";

/** When a schedule is next due; null for a rule that is none. */
export function nextTick({ event, cron, timeZone }: TriggerRule, after: Date): Date | null {
  if (event !== "cron") return null;
  try {
    new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    throw new AppError("invalid", `There is no time zone "${timeZone}". Name one such as Europe/Berlin.`);
  }
  try {
    const next = new Cron(cron, { timezone: timeZone, mode: "5-part" }).nextRun(after);
    if (next) return next;
  } catch (error) {
    throw new AppError(
      "invalid",
      `"${cron}" is no cron schedule. Give five fields, such as "0 9 * * 1-5". ${messageOf(error)}`,
    );
  }
  throw new AppError("invalid", `The schedule "${cron}" never comes.`);
}
