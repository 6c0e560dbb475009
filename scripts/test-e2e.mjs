import { installBrowser } from "./browser.mjs";
import { buildAll } from "./build-steps.mjs";
import { run } from "./run.mjs";

await buildAll();
await installBrowser();
run("playwright", ["test", ...process.argv.slice(2)]);
