import { z } from "zod";
import type { ToolCall } from "@/lib/ports/model";
import { parseArguments } from "./tools/tool";

const subjectSchema = z.object({
  title: z.string().optional(),
  query: z.string().optional(),
  symbol: z.string().optional(),
  path: z.string().optional(),
});

function subjectOf(call: ToolCall): string {
  try {
    const { title, query, symbol, path } = parseArguments(subjectSchema, call.arguments);
    return title ?? query ?? symbol ?? path ?? "";
  } catch {
    return "";
  }
}

/** One line for the live view, such as `read file src/cart.ts (+2 more)`. */
export function describeActivity([first, ...others]: ToolCall[]): string {
  if (!first) return "thinking";
  const more = others.length > 0 ? ` (+${others.length} more)` : "";
  return `${first.name.replaceAll("_", " ")} ${subjectOf(first)}`.trim().slice(0, 120) + more;
}
