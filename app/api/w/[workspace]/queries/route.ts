import { z } from "zod";
import { respond } from "@/app/api/respond";
import { AppError } from "@/lib/app-error";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { MAX_BATCH_SIZE } from "@/lib/services/query-batch";
import { invokeByName } from "@/lib/services/registry";
import { toResult } from "@/lib/services/result";
import { parseInput, readBody } from "./read-input";

const batchSchema = z.array(z.object({ name: z.string(), input: z.unknown().optional() })).max(MAX_BATCH_SIZE);

/** Runs several queries for one caller. Each has a result of its own, in the order asked. */
export async function POST(
  request: Request,
  { params }: { params: Promise<{ workspace: string }> },
): Promise<Response> {
  const { workspace } = await params;
  const result = await toResult(async () => {
    const caller = await resolveCaller(request.headers, workspace);
    const { data: queries } = batchSchema.safeParse(parseInput(await readBody(request)));
    if (!queries) throw new AppError("invalid", `Send a JSON list of at most ${MAX_BATCH_SIZE} { name, input }.`);
    return Promise.all(queries.map(({ name, input }) => toResult(() => invokeByName(caller, "query", name, input))));
  });
  return respond(result);
}
