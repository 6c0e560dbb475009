import { pathToFileURL } from "node:url";

// Without this, the server would outlive a killed supervisor and keep the port from the next one.
process.on("disconnect", () => process.exit(1));

await import(pathToFileURL(String(process.argv[2])).href);
