import { AppError } from "@/lib/app-error";
import { env } from "@/lib/config/env";

/** `control-center start` sets this for its processes when the database is the embedded one. */
export function databaseUrl(): string {
  const url = env("DATABASE_URL");
  if (!url)
    throw new AppError("not_configured", "There is no database. Run `control-center start`, or set DATABASE_URL.");
  return url;
}
