import { z } from "zod";
import { AppError } from "@/lib/app-error";

export const LENS_MENU = {
  Consistency:
    "Does it conflict with its own logic, or with existing principles and constraints? Which rule is missing?",
  "Failure modes": "How do time, gaming and edge cases break it? Can data be lost?",
  Feasibility: "Can it be built and enforced by code, or does it rely on discipline?",
  Operations: "Who does it, and when? Does it work in six months? Can it be measured?",
  Alternatives: "Is there a simpler or proven way? Does it duplicate what exists?",
};

export const DEPTHS = ["light", "thorough"] as const;
export type Depth = (typeof DEPTHS)[number];

export const DEFAULT_LENSES: Record<Depth, string[]> = {
  light: ["Consistency", "Failure modes", "Alternatives"],
  thorough: Object.keys(LENS_MENU),
};

export const MAX_LENSES = 5;

const modelName = z.string().trim().min(1).max(200).nullable().default(null);

const lensSchema = z.object({
  name: z.string().trim().min(1, "Give each lens a name.").max(60),
  /** Left out for a lens of the menu. */
  asks: z.string().trim().max(1_000).optional(),
  /** With neither, the fork runs on the conversation's own model. */
  endpoint: modelName,
  model: modelName,
});
export type Lens = z.infer<typeof lensSchema> & { asks: string };

export const braintrustOptionsSchema = z.object({
  /** None stands for the depth's own. */
  lenses: z
    .array(lensSchema)
    .max(MAX_LENSES, "A braintrust has at most five lenses. More belong in a pipeline.")
    .default([]),
  depth: z.enum(DEPTHS).default("light"),
  refuteFirst: z.boolean().default(false),
  advisor: z.boolean().default(false),
  revise: z.boolean().default(false),
});
export type BraintrustOptions = z.infer<typeof braintrustOptionsSchema>;

export function isSameLens(a: string, b: string): boolean {
  const letters = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  return letters(a) === letters(b);
}

/** One for each fork. A lens that is given several times has its forks numbered. */
export function lensesOf({ lenses, depth }: BraintrustOptions): Lens[] {
  const chosen = lenses.length > 0 ? lenses : DEFAULT_LENSES[depth].map((name) => lensSchema.parse({ name }));
  return chosen.map((lens, index) => {
    const [name = lens.name, onMenu] = Object.entries(LENS_MENU).find(([it]) => isSameLens(it, lens.name)) ?? [];
    const asks = lens.asks || onMenu;
    if (!asks) {
      const menu = Object.keys(LENS_MENU).join(", ");
      throw new AppError(
        "invalid",
        `There is no lens "${name}". Choose from ${menu}, or write your own as "Name: its question".`,
      );
    }
    const earlier = chosen.slice(0, index).filter((other) => isSameLens(other.name, name)).length;
    return { ...lens, name: earlier > 0 ? `${name} ${earlier + 1}` : name, asks };
  });
}

/** Reads `failure-modes`, or `Cost: What does it cost at ten times the load?`. */
export function parseLens(typed: string): { name: string; asks?: string } {
  const [name = "", ...asks] = typed.split(":");
  return { name, asks: asks.join(":") || undefined };
}
