import { AppError } from "@/lib/app-error";
import { OWNER_EMAIL } from "@/lib/auth/owner";
import { createSignInLink } from "@/lib/auth/sign-in-link";
import { env } from "@/lib/config/env";
import { homeDir } from "@/lib/config/home";
import { closeDb } from "@/lib/db/client";
import { EmbeddedPostgres } from "@/lib/db/embedded-postgres";
import { readInstanceRecord } from "./instance-record";

export async function printLoginLink(): Promise<void> {
  const instance = readInstanceRecord();
  const embedded = new EmbeddedPostgres(homeDir());
  const databaseUrl = env("DATABASE_URL") ?? ((await embedded.isRunning()) ? embedded.url() : undefined);
  if (!instance || !databaseUrl) {
    throw new AppError(
      "not_configured",
      `Control Center is not running on ${homeDir()}. Start it, or set CONTROL_CENTER_HOME and DATABASE_URL as they were when you did.`,
    );
  }
  process.env.DATABASE_URL = databaseUrl;
  try {
    console.log(await createSignInLink(OWNER_EMAIL, instance.url));
  } finally {
    await closeDb();
  }
}
