import { generateClient } from "./build-steps.mjs";
import { run, runTogether } from "./run.mjs";
import { installBubblewrap } from "./system-packages.mjs";

installBubblewrap();
await generateClient();
await runTogether([
  ["npm", "run", "lint"],
  ["npm", "run", "typecheck"],
  ["npm", "run", "migration", "--", "check"],
  [process.execPath, "scripts/install-browser.mjs"],
]);
await runTogether([
  ["npm", "run", "test:unit"],
  ["npm", "run", "build"],
]);
run("npm", ["run", "test:e2e"]);
