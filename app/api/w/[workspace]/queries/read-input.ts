import { AppError } from "@/lib/app-error";
import { textUpTo } from "@/lib/http/text-up-to";

/** As much as a command may hold. */
const MAX_MEGABYTES = 16;

export async function readBody(request: Request): Promise<string> {
  const text = await textUpTo(MAX_MEGABYTES * 1024 * 1024, request);
  if (text === null) throw new AppError("too_large", `A request may hold at most ${MAX_MEGABYTES} MB.`);
  return text;
}

export function parseInput(json: string | null): unknown {
  try {
    return json ? JSON.parse(json) : undefined;
  } catch {
    throw new AppError("invalid", "The query's input is not valid JSON.");
  }
}
