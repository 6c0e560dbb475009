import type { NextRequest } from "next/server";
import { z } from "zod";
import { respond } from "@/app/api/respond";
import { AppError } from "@/lib/app-error";
import { bearerToken, callerOfToken } from "@/lib/auth/token-caller";
import { MAX_SARIF_BYTES } from "@/lib/checks/sarif/parse-sarif";
import { textUpTo } from "@/lib/http/text-up-to";
import { invoke } from "@/lib/services/registry";
import { toResult } from "@/lib/services/result";
import { shortSha } from "@/lib/util/format";

const targetSchema = z.object({
  repo: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
  pr: z.coerce.number().pipe(z.int32().positive()),
  commit: z.string().regex(/^[\da-f]{7,64}$/i),
});

/** For a CI job. It names the commit that it linted, so that its line numbers are never laid on another. */
export async function POST(request: NextRequest): Promise<Response> {
  const result = await toResult(async () => {
    const caller = await callerOfToken(bearerToken(request.headers));
    if (!caller) throw new AppError("unauthenticated", 'Send a valid API token as "Authorization: Bearer <token>".');
    const target = targetSchema.safeParse(Object.fromEntries(request.nextUrl.searchParams)).data;
    if (!target) throw new AppError("invalid", "Name the review as ?repo=owner/name&pr=12&commit=SHA.");

    const [owner = "", repo = ""] = target.repo.split("/");
    const { pass } = await invoke(caller, "getSpace", { owner, repo, number: target.pr });
    if (!pass.headSha.startsWith(target.commit.toLowerCase())) {
      throw new AppError(
        "conflict",
        `The latest review is of ${shortSha(pass.headSha)}. Start one of this commit first.`,
      );
    }
    const isTooLarge = Number(request.headers.get("content-length")) > MAX_SARIF_BYTES;
    const sarif = isTooLarge ? null : await textUpTo(MAX_SARIF_BYTES, request);
    return invoke(caller, "uploadSarif", { passId: pass.id, sarif });
  });
  return respond(result);
}
