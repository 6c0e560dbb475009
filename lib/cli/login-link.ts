import { AppError } from "@/lib/app-error";
import { OWNER_EMAIL } from "@/lib/auth/owner";
import { createSignInLink } from "@/lib/auth/sign-in-link";
import { publicUrl } from "@/lib/config/addresses";
import { env } from "@/lib/config/env";
import { homeDir } from "@/lib/config/home";
import { closeDb } from "@/lib/db/client";
import { EmbeddedPostgres } from "@/lib/db/embedded-postgres";
import { readInstanceRecord } from "./instance-record";

export async function printLoginLink(): Promise<void> {
  // `control-center web` leaves no record, and needs none: the link is stored in the database that all share.
  const isShared = env("DATABASE_URL") && env("CONTROL_CENTER_SECRET");
  const url = readInstanceRecord()?.url ?? (isShared && publicUrl());
  const embedded = new EmbeddedPostgres(homeDir());
  const databaseUrl = env("DATABASE_URL") ?? ((await embedded.isRunning()) ? embedded.url() : undefined);
  if (!url || !databaseUrl) {
    throw new AppError(
      "not_configured",
      `Control Center is not running on ${homeDir()}. Start it, or set CONTROL_CENTER_HOME and DATABASE_URL as they were when you did.`,
    );
  }
  process.env.DATABASE_URL = databaseUrl;
  try {
    console.log(await createSignInLink(OWNER_EMAIL, url));
  } finally {
    await closeDb();
  }
}
