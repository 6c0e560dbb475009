import { chromium, type Browser } from "@playwright/test";
import type { Bench } from "@/bench/bench";
import { Installation } from "@/e2e/support/installation";
import { closeDb } from "@/lib/db/client";
import { startStandInGitHub, type StandInGitHub } from "@/lib/sample/github";
import { chromiumOnPath, installBrowser } from "@/scripts/browser.mjs";
import { buildAll } from "@/scripts/build-steps.mjs";

const STAY_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];

export interface WebApp {
  url: string;
  gitHub: StandInGitHub;
}

/** Starts the built app with a database of its own, which this process then uses too. */
export function startWebApp(bench: Bench): Promise<WebApp> {
  return bench.once("web app", async () => {
    await buildAll();
    const gitHub = bench.closeLater(await startStandInGitHub({ reposDir: bench.newFolder() }));
    const installation = await Installation.create();
    bench.closeLater({ close: () => closeDb().then(() => installation.remove()) });
    await installation.start().signInLink();
    Object.assign(process.env, installation.env, { DATABASE_URL: installation.postgres.url() });
    return { url: installation.url, gitHub };
  });
}

export function startBrowser(bench: Bench): Promise<Browser> {
  return bench.once("browser", async () => {
    await installBrowser();
    const options = { executablePath: chromiumOnPath(), args: STAY_OFFLINE, handleSIGINT: false };
    return bench.closeLater(await chromium.launch(options));
  });
}
