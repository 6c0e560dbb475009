import { generateClient } from "./build-steps.mjs";

await generateClient();
