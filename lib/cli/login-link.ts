import { AppError } from "@/lib/app-error";
import { OWNER_EMAIL } from "@/lib/auth/owner";
import { createSignInLink } from "@/lib/auth/sign-in-link";
import { publicUrl } from "@/lib/config/addresses";
import { env } from "@/lib/config/env";
import { homeDir } from "@/lib/config/home";
import { readInstanceRecord } from "./instance-record";
import { runningDatabaseUrl, withDatabase } from "./running-database";

export async function printLoginLink(): Promise<void> {
  // `control-center web` leaves no record, and needs none: the link is stored in the database that all share.
  const isShared = env("DATABASE_URL") && env("CONTROL_CENTER_SECRET");
  const url = readInstanceRecord()?.url ?? (isShared && publicUrl());
  const databaseUrl = await runningDatabaseUrl();
  if (!url || !databaseUrl) {
    throw new AppError(
      "not_configured",
      `Control Center is not running on ${homeDir()}. Start it, or set CONTROL_CENTER_HOME and DATABASE_URL as they were when you did.`,
    );
  }
  console.log(await withDatabase(databaseUrl, () => createSignInLink(OWNER_EMAIL, url)));
}
