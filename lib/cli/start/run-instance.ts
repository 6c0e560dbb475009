import type { ChildProcess } from "node:child_process";
import openInBrowser from "open";
import colors from "picocolors";
import { AppError } from "@/lib/app-error";
import { LINK_LIFETIME_MINUTES } from "@/lib/auth/auth";
import { ensureOwner, OWNER_EMAIL } from "@/lib/auth/owner";
import { createSignInLink } from "@/lib/auth/sign-in-link";
import { publicUrl } from "@/lib/config/addresses";
import { homeDir } from "@/lib/config/home";
import { closeDb } from "@/lib/db/client";
import { prepareDatabase } from "@/lib/worker/prepare-database";
import { assertChildSettings } from "./child-settings";
import { claimDatabase } from "./claim-database";
import { stopRequested } from "./stop-requested";
import { saysReady, SupervisedProcess } from "./supervised-process";
import { assertPortIsFree, webAnswers } from "./web-port";

interface InstanceOptions {
  open: boolean;
  launchWeb(): ChildProcess;
  launchWorker(): ChildProcess;
}

async function welcome(open: boolean): Promise<void> {
  const newLink = (): Promise<string> => createSignInLink(OWNER_EMAIL, publicUrl());
  console.log(`
${colors.bold("Control Center")} is running at ${publicUrl()}, with its data in ${homeDir()}

Sign in: ${await newLink()}

The link works once, for ${LINK_LIFETIME_MINUTES} minutes; \`control-center login-link\` prints another (in a checkout, put npx first).
Ctrl-C stops everything.
`);
  if (!open) return;
  // The browser gets a link of its own, so the printed one still works. Having no browser is no failure.
  await openInBrowser(await newLink()).catch(() => {});
}

/** Runs the database, the web server and the worker until a signal asks to stop. */
export async function runInstance({ open, launchWeb, launchWorker }: InstanceOptions): Promise<void> {
  const stop = stopRequested();
  assertChildSettings();
  const database = await claimDatabase();
  const children: SupervisedProcess[] = [];

  async function serve(): Promise<never> {
    const web = new SupervisedProcess("web server", launchWeb);
    const worker = new SupervisedProcess("worker", launchWorker);
    children.push(web, worker);
    await Promise.all([web.started(webAnswers), worker.started(saysReady)]);
    await welcome(open);
    await database.died;
    throw new AppError("upstream", "The embedded Postgres stopped. Start Control Center again: no saved work is lost.");
  }

  try {
    await assertPortIsFree();
    Object.assign(process.env, {
      DATABASE_URL: database.url,
      CONTROL_CENTER_HOME: homeDir(),
      NEXT_TELEMETRY_DISABLED: "1",
    });
    await prepareDatabase(database.url);
    await ensureOwner();
    await Promise.race([stop, serve()]);
  } finally {
    await Promise.all(children.map((child) => child.stop()));
    await closeDb();
    await database.release();
  }
}
