import { generateClient } from "./build-steps.mjs";
import { run, runTogether } from "./run.mjs";
import { installBubblewrap } from "./system-packages.mjs";

installBubblewrap();
await generateClient();
await runTogether("npm", [
  ["run", "lint"],
  ["run", "typecheck"],
  ["run", "migration", "--", "check"],
]);
run("npm", ["run", "test:unit"]);
run("npm", ["run", "test:e2e"]);
