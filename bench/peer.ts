import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { typedPath, type Bench } from "./bench";
import type { Range } from "./ranges";
import { runTimed, type TimedRun } from "./timed-process";

const PACKAGE = "@alibaba-group/open-code-review";

export const HOW_TO_GET_PEER = `Run \`npm install --ignore-scripts --prefix DIR ${PACKAGE}@1.12.4\`, and pass \`--peer DIR\`.`;

export interface Peer {
  /** With its version. */
  name: string;
  review(range: Range, model: { baseUrl: string }): Promise<TimedRun>;
}

export function findPeer(bench: Bench): Peer | null {
  if (bench.options.peer === undefined) return null;
  const given = typedPath(bench.options.peer);
  const found = ["", "bin/ocr.js", `node_modules/${PACKAGE}/bin/ocr.js`]
    .map((inside) => path.join(given, inside))
    .find((file) => existsSync(file) && statSync(file).isFile());
  if (!found) throw new Error(`There is no open-code-review at ${given}. ${HOW_TO_GET_PEER}`);
  const launcher = realpathSync(found);
  const manifest = readFileSync(path.join(launcher, "../../package.json"), "utf8");
  return {
    name: `open-code-review ${z.object({ version: z.string() }).parse(JSON.parse(manifest)).version}`,
    review: ({ dir }, { baseUrl }) =>
      runTimed(bench, {
        args: [launcher, "review", "--from", "base", "--to", "pr", "--format", "json", "--audience", "agent"],
        cwd: dir,
        env: {
          OCR_LLM_URL: `${baseUrl}/chat/completions`,
          OCR_LLM_MODEL: "instant",
          OCR_LLM_TOKEN: "unused",
          OCR_USE_ANTHROPIC: "false",
          OCR_NO_UPDATE: "1",
          OCR_ENABLE_TELEMETRY: "0",
          AWS_EC2_METADATA_DISABLED: "true",
          // Sends any other network request that it makes to our own server.
          HTTP_PROXY: new URL(baseUrl).origin,
          HTTPS_PROXY: new URL(baseUrl).origin,
        },
      }),
  };
}
