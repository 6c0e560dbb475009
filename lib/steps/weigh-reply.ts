import { z } from "zod";
import { defineEnding, type Ending } from "@/lib/agents/tools/ending";
import { placeFinding } from "@/lib/agents/tools/place-finding";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import { DISMISS_REASONS, type DismissReason, type Lines } from "@/lib/review/finding";

const weighingSchema = z.object({
  stance: z.enum(["holds", "concedes", "no_answer"]),
  answer: z.string().trim().max(4_000).default(""),
  evidence: z
    .array(z.object({ path: z.string().min(1), quote: z.string().trim().min(1).max(2_000) }))
    .max(3)
    .default([])
    .describe("A few consecutive lines each, copied exactly. To hold, give at least one."),
  reason: z.enum(DISMISS_REASONS).default("wrong").describe("When you concede: why the finding should go."),
});

/** Lines as the checkout has them, not as the model quoted them. */
export interface Located {
  path: string;
  lines: Lines;
  code: string;
}

export interface Weighing {
  stance: "holds" | "concedes";
  answer: string;
  evidence: Located[];
  concededAs: DismissReason | null;
}

export function weighingEnding(checkout: Checkout): Ending {
  return defineEnding({
    name: "weigh_reply",
    description: "Take your stance on the reply, which ends your work.",
    schema: weighingSchema,
    check: async (given) => void (await readWeighing(checkout, given)),
  });
}

/** Null when the reply needs no answer. Throws `AppError` for what the model can mend. */
export async function readWeighing(checkout: Checkout, given: unknown): Promise<Weighing | null> {
  const { stance, answer, evidence, reason } = weighingSchema.parse(given);
  if (stance === "no_answer") return null;
  if (answer === "") throw new AppError("invalid", "Give the answer that is to be posted.");
  if (stance === "holds" && evidence.length === 0)
    throw new AppError("invalid", "Quote the lines that show the defect, or concede.");
  return {
    stance,
    answer,
    evidence: await Promise.all(evidence.map(({ path, quote }) => locate(checkout, path, quote))),
    concededAs: stance === "concedes" ? reason : null,
  };
}

async function locate(checkout: Checkout, path: string, quote: string): Promise<Located> {
  const place = await placeFinding(checkout, { file_path: path, original_code: quote }).catch((error: unknown) => {
    if (error instanceof AppError && error.code === "invalid") return null;
    throw error;
  });
  if (place?.path && place.lines && place.originalCode)
    return { path: place.path, lines: place.lines, code: place.originalCode };
  throw new AppError(
    "invalid",
    `The quote is not in ${path}. Copy consecutive lines exactly, without numbers or diff marks.`,
  );
}
