#!/usr/bin/env node
import { existsSync } from "node:fs";

// A checkout keeps its bundle current. The published package has only the bundle.
const buildSteps = new URL("../scripts/build-steps.mjs", import.meta.url);
if (existsSync(buildSteps)) await (await import(buildSteps.href)).buildCommandLine();

await import("../dist/node/cli.js");
