import { respond } from "@/app/api/respond";

/** Asks nothing of Postgres, since restarting this process would not bring that back. */
export function GET(): Response {
  return respond({ ok: true, data: "alive" });
}
