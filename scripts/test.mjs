import { generateClient } from "./build-steps.mjs";
import { run } from "./run.mjs";

await generateClient();
for (const script of [["lint"], ["typecheck"], ["migration", "--", "check"], ["test:unit"], ["test:e2e"]]) {
  run("npm", ["run", ...script]);
}
