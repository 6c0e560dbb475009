// `node --import ./scripts/from-source.mjs FILE.ts` runs TypeScript that imports Markdown, with no build.
import { register } from "node:module";
import "tsx";

register("./markdown-loader.mjs", import.meta.url);
