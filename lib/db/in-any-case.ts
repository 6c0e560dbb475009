import type { Prisma } from "./generated/client";

/** Prisma turns this filter into ILIKE, where `_` would match any character. */
export function inAnyCase(text: string): Prisma.StringFilter {
  return { equals: text.replace(/[\\_%]/g, "\\$&"), mode: "insensitive" };
}
