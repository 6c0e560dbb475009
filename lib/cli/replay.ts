import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import { env } from "@/lib/config/env";
import { readCase } from "@/lib/review/replay/case";
import { blocked, replayResultSchema, type ReplayResult } from "@/lib/review/replay/result";
import { callServer } from "./mcp/call-server";
import { readText } from "./read-text";

const EXIT_CODES = { closed: 0, next_run: 1, blocked: 2 };
const answerSchema = z.object({ replay_id: z.string().nullable(), result: replayResultSchema.nullable() });

/** Whatever goes wrong, standard output is one version 1 object. */
export async function replay(file: string): Promise<void> {
  const result = await resultOf(file).catch((error: unknown) => blocked(messageOf(error)));
  process.stdout.write(`${JSON.stringify(result, null, 2)}\n`);
  process.exitCode = EXIT_CODES[result.status];
}

/** Traces live in the server's database, so the replay runs there. */
async function resultOf(file: string): Promise<ReplayResult> {
  const { given, problem } = readCase(parseJson(await readText(file, 1), file));
  if (!given) return blocked(problem);
  const remote = { url: env("CONTROL_CENTER_URL"), token: env("CONTROL_CENTER_TOKEN") };
  for (let args: Record<string, unknown> = { case: given }; ;) {
    const { isError, content, structuredContent } = await callServer(remote, "replay_case", args);
    if (isError) return blocked(content.flatMap((part) => (part.type === "text" ? part.text : [])).join(" "));
    const { replay_id, result } = answerSchema.parse(structuredContent);
    if (result) return result;
    args = { replay_id };
  }
}

function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new AppError("invalid", `${file} is not valid JSON: ${messageOf(error)}`);
  }
}
