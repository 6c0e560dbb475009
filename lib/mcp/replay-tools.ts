import { z } from "zod";
import { ADDS, MAX_WAIT_SECONDS, type ToolDefinition } from "./tool-parts";

const wait_seconds = z
  .number()
  .min(0)
  .max(MAX_WAIT_SECONDS)
  .default(45)
  .describe("Wait up to this long. If it is still running, call again with replay_id alone.");
const replay_id = z.string().max(100).optional().describe("To go on waiting for one that was started.");

export const REPLAY_TOOLS = {
  replay_case: {
    description:
      "Replay one case in a clean session. `result` is the version 1 object (closed, next_run or blocked), or null while it runs. Closing a finding's case resolves that finding, and needs the triage scope.",
    inputSchema: z.strictObject({
      case: z
        .record(z.string(), z.unknown())
        .optional()
        .describe("Exactly id, intent, expected_outcome and source_trace_refs."),
      replay_id,
      wait_seconds,
    }),
    annotations: ADDS,
  },
  prove_finding: {
    description:
      "Have an agent write a test for a bug finding, and run it in the sandbox at the base, at the head and with the fix. `proof.label` is reproduced, not_reproduced or blocked; `proof` is null while it runs.",
    inputSchema: z.strictObject({ node_id: z.string().max(100).optional(), replay_id, wait_seconds }),
    annotations: ADDS,
  },
} satisfies Record<string, ToolDefinition>;
