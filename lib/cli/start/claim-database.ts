import { realpathSync } from "node:fs";
import { hostname } from "node:os";
import { AppError } from "@/lib/app-error";
import { readInstanceRecord, removeInstanceRecord, writeInstanceRecord } from "@/lib/cli/instance-record";
import { publicUrl } from "@/lib/config/addresses";
import { env } from "@/lib/config/env";
import { homeDir } from "@/lib/config/home";
import { connect, tryLock } from "@/lib/db/connect";
import { EmbeddedPostgres } from "@/lib/db/embedded-postgres";

export interface ClaimedDatabase {
  url: string;
  /** Resolves if the embedded server dies. An external one may come back, and the processes reconnect by themselves. */
  died: Promise<void>;
  release(): Promise<void>;
}

/** Starts the embedded Postgres unless DATABASE_URL is set, and makes this the only instance on the data folder. */
export async function claimDatabase(): Promise<ClaimedDatabase> {
  const home = homeDir();
  const record = { url: publicUrl(), pid: process.pid };
  const embedded = env("DATABASE_URL") ? undefined : new EmbeddedPostgres(home);
  const url = embedded ? await embedded.start() : String(env("DATABASE_URL"));

  const claim = await connect(url);
  if (!(await tryLock(claim, `instance ${hostname()} ${realpathSync(home)}`))) {
    await claim.end();
    const other = readInstanceRecord();
    throw new AppError(
      "conflict",
      `Control Center is already running on ${home}${other ? `, at ${other.url} (process ${other.pid})` : ""}. Run \`control-center login-link\` to sign in, or set CONTROL_CENTER_HOME and PORT to start a second one.`,
    );
  }
  writeInstanceRecord(record);

  return {
    url,
    died: new Promise((resolve) => embedded && claim.once("end", resolve)),
    async release() {
      removeInstanceRecord();
      await claim.end();
      await embedded?.stop();
    },
  };
}
